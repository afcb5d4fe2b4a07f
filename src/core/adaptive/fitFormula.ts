import { type CustomFormula, type HueFormula, rec601, type Triple } from "../formulas/formulas.js";
import { validateBoolean } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import { ContrastSample } from "./ContrastSample.js";
import { fitHues } from "./fitHues.js";
import type { PictureSource } from "./sampling.js";
import { type Picture, readPicture, weightCandidates } from "./sampling.js";

/** The smallest gain in score that justifies new weights. Smaller gains are sampling noise. */
const clearGain = 0.015;
/** The score penalty per unit of distance from the current weights, which breaks near ties in their favour. */
const nearness = 0.002;

/**
 * Returns the best weights for a picture, given the current ones. Called again with its result, it returns the same
 * weights.
 */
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

  // Returning to Rec. 601 takes a smaller gain than leaving it, so that a borderline picture does not flicker.
  if (bestScore - sample.score(rec601) < clearGain / 3) return rec601;
  return bestScore - presentScore > clearGain ? best : present;
}

interface FitOptions {
  /** `true` fits a hue mixer, which keeps more colours apart than three weights can. Default `false`. */
  hues?: boolean;
}

/**
 * Finds the channel weights that keep the most colour contrast in a picture. It returns the Rec. 601 weights unless
 * others are clearly better. It is deterministic, ignores transparent pixels, and takes the same time at any size.
 * @example
 * handle.formula = fitFormula(canvas);
 */
export function fitFormula(picture: PictureSource): CustomFormula;
/**
 * Finds the hue mixer that keeps a picture's colours furthest apart while clipping under 1% of its pixels.
 * @example
 * noir.formula = fitFormula(imageData, { hues: true });
 */
export function fitFormula(picture: PictureSource, options: FitOptions & { hues: true }): HueFormula;
/**
 * Finds three channel weights or a hue mixer that keep a picture's colours apart in grey.
 * @example
 * noir.formula = fitFormula(imageData, { hues: checkbox.checked });
 */
export function fitFormula(picture: PictureSource, options?: FitOptions): CustomFormula | HueFormula;
export function fitFormula(picture: PictureSource, options?: FitOptions): CustomFormula | HueFormula {
  const pixels = readPicture(picture);
  const { hues } = checkOptions<FitOptions>({ hues: { default: false, validate: validateBoolean } }, options);
  if (hues) return fitHues(pixels);
  return { weights: [...chooseWeights(pixels, rec601)], space: "srgb" };
}
