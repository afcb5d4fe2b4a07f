import { type HueFormula, rec601, type Triple } from "../formulas/formulas.js";
import { HueSample } from "./HueSample.js";
import { type Picture, weightCandidates } from "./sampling.js";

const steps = [0.4, 0.2, 0.1];
const maxRoundsPerStep = 4;
const minHue = -0.5;
const maxHue = 1.5;
/**
 * The smallest gain in score that counts. Smaller gains are sampling noise, and leave the Rec. 601 weights in place.
 */
const minGain = 1e-4;

const huesOf = ([red, green, blue]: Triple): Float64Array =>
  Float64Array.of(red, red + green, green, green + blue, blue, blue + red);

/** Starts from the best three weights, and then moves one hue at a time, in ever smaller steps. */
export function fitHues(picture: Picture): HueFormula {
  const sample = new HueSample(picture);
  let best = huesOf(rec601);
  let bestScore = sample.score(best);
  const consider = (hues: Float64Array): void => {
    const score = sample.score(hues);
    if (score > bestScore + minGain) [best, bestScore] = [hues, score];
  };

  for (const weights of weightCandidates()) consider(huesOf(weights));
  for (const step of steps) {
    for (let round = 0, start: unknown; round < maxRoundsPerStep && start !== best; round++) {
      start = best;
      for (let hue = 0; hue < 6; hue++) {
        for (const value of [best[hue] + step, best[hue] - step]) {
          if (value >= minHue && value <= maxHue) consider(best.slice().fill(value, hue, hue + 1));
        }
      }
    }
  }
  // Adding zero turns -0 into 0.
  return {
    hues: Array.from(best, (grey) => Math.round(1000 * grey) / 1000 + 0) as unknown as HueFormula["hues"],
  };
}
