import { MathUtils } from "three";
import type { Formula } from "../formulas/formulas.js";
import { formulaOption } from "../formulas/formulas.js";
import { greyOf } from "../formulas/toGrey.js";
import { numberOption } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import type { Picture, PictureSource } from "./sampling.js";
import { pickPixels, readPicture } from "./sampling.js";

/** The options of `fitLevels`. */
export interface FitLevelsOptions {
  /** The formula of the look that the levels are for. Default `"rec601"`. */
  formula?: Formula;
  /** The grey that the subject's median becomes, 0.01 to 0.99. Ink looks best at about 0.75. Default 0.5. */
  median?: number;
}

/** The result of `fitLevels`, to spread over a look. */
export interface Levels {
  blackPoint: number;
  whitePoint: number;
  gamma: number;
}

const table = { formula: formulaOption, median: /* @__PURE__ */ numberOption(0.5, 0.01, 0.99) };
const borderSamples = 256;
/** A background covers at least this fraction of the border. */
const minBorderFraction = 0.3;
/** The pixels of one flat colour may differ by this many levels, as in a JPEG. */
const tolerance = 2;
/** This fraction of the subject is clipped at each end, so that a few highlights or shadows do not set the range. */
const clipped = 0.02;
/** A subject whose greys span less than this is flat. */
const minRange = 4 / 255;

/** Returns a test for the pixels of a flat background: the commonest colour on the border, if it is common enough. */
function findBackground({ data, width, height }: Picture): (offset: number) => boolean {
  const isAlike = (a: number, b: number): boolean =>
    [0, 1, 2, 3].every((channel) => Math.abs(data[a + channel] - data[b + channel]) <= tolerance);
  const border = Array.from({ length: borderSamples }, (_, i) => {
    const [x, y] = [width, height].map((side) => Math.floor((side * (i + 0.5)) / borderSamples));
    return 4 * [x, x + width * (height - 1), width * y, width * y + width - 1][i % 4];
  });
  const candidates = border.filter((_, i) => i % 15 === 0);
  const counts = candidates.map((candidate) => border.filter((offset) => isAlike(offset, candidate)).length);
  const most = Math.max(...counts);
  const background = candidates[counts.indexOf(most)];
  return (offset) => most >= minBorderFraction * borderSamples && isAlike(offset, background);
}

/**
 * Finds the levels that spread a subject's greys over the whole range, and bring its median to `median`. It ignores
 * transparent pixels and a flat background. Read a renderer's canvas straight after rendering, without the look.
 * @example
 * renderer.render(scene, camera);
 * noir.setValues({ ...presets.manga, ...fitLevels(renderer.domElement, { median: 0.75 }) });
 */
export function fitLevels(picture: PictureSource, options?: FitLevelsOptions): Levels {
  const { formula, median } = checkOptions<Required<FitLevelsOptions>>(table, options);
  const pixels = readPicture(picture);
  const isBackground = findBackground(pixels);
  const greys = Float32Array.from(
    pickPixels(pixels, (offset) => !isBackground(offset)),
    (offset) =>
      greyOf(
        [0, 1, 2].map((channel) => pixels.data[offset + channel] / 255),
        formula,
      ),
  ).sort();
  const percentile = (fraction: number): number => greys[Math.round(fraction * (greys.length - 1))];

  // A light picture gives up more of its highlights, which then become clean paper.
  const [blackPoint, whitePoint] = [clipped, 1 - clipped - Math.max(0, median - 0.5) / 8].map(percentile);
  if (!(whitePoint - blackPoint >= minRange)) return { blackPoint: 0, whitePoint: 1, gamma: 1 };
  const middle = MathUtils.clamp((percentile(0.5) - blackPoint) / (whitePoint - blackPoint), 0.01, 0.99);
  return { blackPoint, whitePoint, gamma: MathUtils.clamp(Math.log(middle) / Math.log(median), 0.1, 10) };
}
