import { type CustomFormula, type HueFormula, rec601, type Triple } from "../formulas/formulas.js";
import { throwInvalid } from "../messages.js";
import { validateBoolean } from "../options/validators.js";
import { assignOptions } from "../options/withOptions.js";
import { ContrastSample } from "./ContrastSample.js";
import { fitHues } from "./fitHues.js";
import { type Picture, weightCandidates } from "./sampling.js";

/** The gain in score that justifies a change of weights. Smaller ones come and go with the sample. */
const clearGain = 0.015;
/** Among near ties, this much score per unit of weight favours the candidate nearest the present one. */
const nearness = 0.002;

/** The weights to use on a picture, given those in use now. Applied to its own answer, it stays put. */
export function chooseWeights(picture: Picture, present: Triple): Triple {
  const sample = new ContrastSample(picture);
  let best = present;
  let bestScore = sample.score(present);
  const presentScore = bestScore;

  for (const weights of weightCandidates()) {
    const distance = Math.hypot(...weights.map((weight, channel) => weight - present[channel]));
    const score = sample.score(weights) - nearness * distance;
    if (score > bestScore) [best, bestScore] = [weights, score];
  }

  // The way back to Rec. 601 is narrower than the way out, so that a picture on the border does not flicker.
  if (bestScore - sample.score(rec601) < clearGain / 3) return rec601;
  return bestScore - presentScore > clearGain ? best : present;
}

interface FitOptions {
  /** `true` fits a hue mixer, which keeps more colours apart than three weights can. Default `false`. */
  hues?: boolean;
}

/**
 * The weights that keep most of a picture's colour contrast, or Rec. 601's unless others clearly gain.
 * It is deterministic, ignores transparent pixels, and takes the same time at any size.
 * @example
 * handle.formula = fitFormula(context.getImageData(0, 0, width, height));
 */
export function fitFormula(picture: Picture): CustomFormula;
/**
 * The hue mixer that keeps a picture's colours apart best, and clips under 1% of it.
 * @example
 * noir.formula = fitFormula(imageData, { hues: true });
 */
export function fitFormula(picture: Picture, options: FitOptions & { hues: true }): HueFormula;
/**
 * Three weights or a hue mixer, fitted to keep a picture's colours apart.
 * @example
 * noir.formula = fitFormula(imageData, { hues: checkbox.checked });
 */
export function fitFormula(picture: Picture, options?: FitOptions): CustomFormula | HueFormula;
export function fitFormula(picture: Picture, options?: FitOptions): CustomFormula | HueFormula {
  const { data, width, height }: Picture = Object(picture);
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 0) throwInvalid(name, side, "a whole number of pixels");
  }
  if (data?.length !== 4 * width * height) {
    throwInvalid(
      "data.length",
      data?.length,
      `${4 * width * height}: RGBA bytes for ${width} by ${height} pixels`,
    );
  }
  const given: FitOptions = {};
  assignOptions(given, { hues: { default: false, validate: validateBoolean } }, options);
  if (given.hues) return fitHues({ data, width, height });
  return { weights: [...chooseWeights({ data, width, height }, rec601)], space: "srgb" };
}
