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

/** A grey that at least this fraction of the subject has is a flat tone, such as one face of a part. */
const flatToneFraction = 0.03;
/** An anti-aliased pixel has a more fully covered one within this many pixels, even on a thin wire. */
const edgeReach = 2;

/** Returns the largest difference between the channels of two pixels. */
function difference({ data }: Picture, a: number, b: number): number {
  let largest = 0;
  for (let i = 0; i < 4; i++) largest = Math.max(largest, Math.abs(data[a + i] - data[b + i]));
  return largest;
}

/** Returns the offset of a pixel of the flat background: the commonest colour on the border, if it is common enough. */
function findBackground(picture: Picture): number | undefined {
  const { width, height } = picture;
  const border = Array.from({ length: borderSamples }, (_, i) => {
    const [x, y] = [width, height].map((side) => Math.floor((side * (i + 0.5)) / borderSamples));
    return 4 * [x, x + width * (height - 1), width * y, width * y + width - 1][i % 4];
  });
  const candidates = border.filter((_, i) => i % 15 === 0);
  const counts = candidates.map(
    (candidate) => border.filter((offset) => difference(picture, offset, candidate) <= tolerance).length,
  );
  const most = Math.max(...counts);
  return most >= minBorderFraction * borderSamples ? candidates[counts.indexOf(most)] : undefined;
}

/**
 * Tells whether a pixel shows the subject alone. One that touches the background, and is nearer to its colour than a
 * neighbour is, is a blend of the two.
 */
function isSubject(picture: Picture, offset: number, background: number): boolean {
  const { width, height } = picture;
  const own = difference(picture, offset, background);
  if (own <= tolerance) return false;
  const [x, y] = [(offset / 4) % width, Math.floor(offset / 4 / width)];
  let touchesBackground = false;
  let farthest = own;
  for (let row = Math.max(y - edgeReach, 0); row <= Math.min(y + edgeReach, height - 1); row++) {
    for (let column = Math.max(x - edgeReach, 0); column <= Math.min(x + edgeReach, width - 1); column++) {
      const other = difference(picture, 4 * (row * width + column), background);
      touchesBackground ||= other <= tolerance && Math.abs(row - y) <= 1 && Math.abs(column - x) <= 1;
      farthest = Math.max(farthest, other);
    }
  }
  return !touchesBackground || farthest <= own + tolerance;
}

/** Returns the flat tones among sorted greys, in order. In a gradient, the levels next to a grey are about as common as it is. */
function flatTonesOf(greys: Float32Array): number[] {
  const counts = new Uint32Array(256);
  for (const grey of greys) counts[Math.round(255 * grey)]++;
  const countNear = (level: number, reach: number): number =>
    counts.subarray(Math.max(level - reach, 0), level + reach + 1).reduce((sum, count) => sum + count, 0);
  const isFlat = (level: number): boolean =>
    counts[level] >= flatToneFraction * greys.length && countNear(level, 1) >= 0.8 * countNear(level, 3);
  return [...counts.keys()].filter(isFlat).map((level) => level / 255);
}

/** Moves gamma towards 1, until the levels bring no two flat tones closer together than they were. */
function keepTonesApart(levels: Levels, tones: number[]): Levels {
  const { blackPoint, whitePoint } = levels;
  const inRange = [blackPoint, ...tones.filter((tone) => tone > blackPoint && tone < whitePoint), whitePoint];
  const isCrushedBy = (gamma: number): boolean => {
    const levelled = inRange.map((tone) => ((tone - blackPoint) / (whitePoint - blackPoint)) ** (1 / gamma));
    return inRange.some(
      (tone, i) =>
        i > 0 &&
        tone - inRange[i - 1] >= minRange &&
        levelled[i] - levelled[i - 1] < tone - inRange[i - 1] - 1e-6,
    );
  };
  let { gamma } = levels;
  while (isCrushedBy(gamma)) gamma **= 0.95;
  return { blackPoint, whitePoint, gamma };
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
  const background = findBackground(pixels);
  const greys = Float32Array.from(
    pickPixels(pixels, (offset) => background === undefined || isSubject(pixels, offset, background)),
    (offset) =>
      greyOf(
        [0, 1, 2].map((channel) => pixels.data[offset + channel] / 255),
        formula,
      ),
  ).sort();
  const percentile = (fraction: number): number => greys[Math.round(fraction * (greys.length - 1))];

  const tones = flatTonesOf(greys);

  // A light picture gives up more of its highlights, which then become clean paper. A flat tone is never clipped.
  const blackPoint = Math.min(percentile(clipped), ...tones);
  const whitePoint = Math.max(percentile(1 - clipped - Math.max(0, median - 0.5) / 8), ...tones);
  if (!(whitePoint - blackPoint >= minRange)) return { blackPoint: 0, whitePoint: 1, gamma: 1 };
  const middle = MathUtils.clamp((percentile(0.5) - blackPoint) / (whitePoint - blackPoint), 0.01, 0.99);
  const gamma = MathUtils.clamp(Math.log(middle) / Math.log(median), 0.1, 10);
  return keepTonesApart({ blackPoint, whitePoint, gamma }, tones);
}
