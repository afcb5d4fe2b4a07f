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
 * Scores channel weights on random pixel pairs of a picture. The score is the colour contrast preserving ratio of Lu,
 * Xu and Jia: of the pairs whose colours differ by more than a threshold, the fraction whose greys still do.
 */
export class ContrastSample {
  /** Six bytes a pair: two RGB colours. Only pairs that differ visibly are kept. */
  private readonly pairs = new Uint8Array(6 * pairCount);
  /** For each pair, the number of contrast thresholds that its colour difference exceeds. */
  private readonly passed = new Uint8Array(pairCount);
  /** At index n, the score of a pair whose grey difference exceeds the first n thresholds. */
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

  /** Returns a score from 0 to 1. The weights apply to sRGB values, must not be negative, and must sum to 1. */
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
