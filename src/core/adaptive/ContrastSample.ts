import type { Triple } from "../formulas/formulas.js";
import {
  byteTables,
  maxThreshold,
  type Picture,
  pairCount,
  pickPixels,
  thresholdsPassed,
} from "./sampling.js";

/**
 * Random pixel pairs of one picture, on which weights are scored by the colour contrast preserving ratio
 * of Lu, Xu and Jia: of the pairs whose colours differ by more than t, the share whose greys still do.
 */
export class ContrastSample {
  /** Six bytes a pair: two RGB colours. Only pairs that differ visibly are kept. */
  private readonly pairs = new Uint8Array(6 * pairCount);
  /** How many thresholds each pair's colours pass. */
  private readonly passed = new Uint8Array(pairCount);
  /** What a pair adds to the score by keeping the first n thresholds. */
  private readonly worth = new Float64Array(maxThreshold + 1);
  private count = 0;

  constructor(picture: Picture) {
    const { pairs, passed, worth } = this;
    const offsets = pickPixels(picture);
    for (let second = 1; second < offsets.length; second += 2) {
      const at = 6 * this.count;
      for (let channel = 0; channel < 3; channel++) {
        pairs[at + channel] = picture.data[offsets[second - 1] + channel];
        pairs[at + 3 + channel] = picture.data[offsets[second] + channel];
      }
      const thresholds = thresholdsPassed(picture, offsets[second - 1], offsets[second]);
      if (thresholds > 0) passed[this.count++] = thresholds;
    }

    const pairsPassing = new Uint16Array(maxThreshold + 1);
    for (let pair = 0; pair < this.count; pair++) pairsPassing[passed[pair]]++;
    for (let t = maxThreshold - 1; t > 0; t--) pairsPassing[t] += pairsPassing[t + 1];
    for (let t = 1; t <= maxThreshold; t++) {
      worth[t] = worth[t - 1] + 1 / (maxThreshold * Math.max(1, pairsPassing[t]));
    }
  }

  /** 0 to 1, for weights on sRGB values that are not negative and sum to 1. */
  score(weights: Triple): number {
    const { pairs, passed, worth, count } = this;
    const { lightness } = byteTables();
    const [red, green, blue] = weights;
    let score = 0;
    for (let pair = 0, at = 0; pair < count; pair++, at += 6) {
      const first = (red * pairs[at] + green * pairs[at + 1] + blue * pairs[at + 2] + 0.5) | 0;
      const second = (red * pairs[at + 3] + green * pairs[at + 4] + blue * pairs[at + 5] + 0.5) | 0;
      score += worth[Math.min(passed[pair], Math.abs(lightness[first] - lightness[second]) | 0)];
    }
    return score;
  }
}
