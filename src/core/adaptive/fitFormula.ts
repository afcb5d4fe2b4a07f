import { type CustomFormula, rec601, type Triple } from "../formulas/formulas.js";
import { refuse } from "../messages.js";
import { ContrastSample, type Picture } from "./ContrastSample.js";

/** The candidates are the 66 triples that sum to 1 in steps of a tenth. */
const steps = 10;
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

  for (let red = 0; red <= steps; red++) {
    for (let green = 0; red + green <= steps; green++) {
      const weights: Triple = [red / steps, green / steps, (steps - red - green) / steps];
      const distance = Math.hypot(...weights.map((weight, channel) => weight - present[channel]));
      const score = sample.score(weights) - nearness * distance;
      if (score > bestScore) [best, bestScore] = [weights, score];
    }
  }

  // The way back to Rec. 601 is narrower than the way out, so that a picture on the border does not flicker.
  if (bestScore - sample.score(rec601) < clearGain / 3) return rec601;
  return bestScore - presentScore > clearGain ? best : present;
}

/**
 * The weights that keep most of a picture's colour contrast, or Rec. 601's unless others clearly gain.
 * It is deterministic, ignores transparent pixels, and takes the same time at any size.
 */
export function fitFormula(picture: Picture): CustomFormula {
  const { data, width, height }: Picture = Object(picture);
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 0) refuse(name, side, "a whole number of pixels");
  }
  if (data?.length !== 4 * width * height) {
    refuse("data.length", data?.length, `${4 * width * height}: RGBA bytes for ${width} by ${height} pixels`);
  }
  return { weights: [...chooseWeights({ data, width, height }, rec601)], space: "srgb" };
}
