import { MathUtils } from "three";
import {
  byteTables,
  maxThreshold,
  type Picture,
  pickNeighbors,
  pickPixels,
  thresholdsPassed,
} from "./sampling.js";

/** The largest fraction of the sample that a mix may clip. It is below the promised 1% to allow for sampling error. */
const maxClipped = 0.005;
/** The indices of the six hues in a mix. */
const [red, yellow, green, cyan, blue, magenta] = [0, 1, 2, 3, 4, 5];
/** A pixel is stored as its smallest channel, then the amount and index of its primary hue and of its secondary hue. */
const bytesPerPixel = 5;
const columns = maxThreshold + 1;

const isClipped = (level: number): boolean => level < 0 || level > 255;

let greyThresholds: Uint8Array | undefined;

/** Builds a table of how many thresholds two grey bytes differ by, indexed by `256 * first + second`. */
function createGreyThresholds(): Uint8Array {
  const { lightness } = byteTables();
  return new Uint8Array(256 * 256).map((_, both) =>
    Math.min(maxThreshold, Math.abs(lightness[both >> 8] - lightness[both & 255])),
  );
}

/**
 * Returns, for each threshold, the fraction of the pairs in `all` that are also in `some`. Both are histograms of
 * thresholds exceeded.
 */
function fractionsPassing(some: Uint16Array, all: Uint16Array): number[] {
  let [part, whole] = [0, 0];
  return Array.from({ length: maxThreshold }, (_, i) => {
    part += some[maxThreshold - i];
    whole += all[maxThreshold - i];
    return whole > 0 ? part / whole : 1;
  });
}

/** Scores hue mixes on random and neighbouring pixel pairs of a picture. */
export class HueSample {
  private readonly pixels: Uint8Array;
  /** For each pair, the number of contrast thresholds that its colour difference exceeds. */
  private readonly passed: Uint8Array;
  /** The number of random pairs. The pairs of neighbours are stored after them. */
  private readonly randomCount: number;
  /** A histogram of the random pairs, by the number of thresholds that their colour difference exceeds. */
  private readonly contrasts = new Uint16Array(columns);

  constructor(picture: Picture) {
    const random = pickPixels(picture);
    random.length -= random.length % 2;
    const offsets = random.concat(pickNeighbors(picture, random));
    const { data } = picture;
    this.pixels = new Uint8Array(bytesPerPixel * offsets.length);
    this.passed = new Uint8Array(offsets.length / 2);
    for (let i = 0; i < offsets.length; i++) {
      this.store(bytesPerPixel * i, data[offsets[i]], data[offsets[i] + 1], data[offsets[i] + 2]);
    }
    for (let pair = 0; pair < this.passed.length; pair++) {
      this.passed[pair] = thresholdsPassed(picture, offsets[2 * pair], offsets[2 * pair + 1]);
    }
    this.randomCount = random.length / 2;
    for (const count of this.passed.subarray(0, this.randomCount)) this.contrasts[count]++;
  }

  /**
   * Returns Lu, Xu and Jia's E-score, from 0 to 1, minus the fraction of pixels that clip. The E-score is the harmonic
   * mean of two fractions: the colour contrasts that survive in grey, and the grey edges that exist in colour.
   */
  score(hues: Float64Array): number {
    const { passed, randomCount } = this;
    greyThresholds ??= createGreyThresholds();
    const thresholds = greyThresholds;
    const allowed = maxClipped * 2 * passed.length;
    const [kept, edges, trueEdges] = [0, 1, 2].map(() => new Uint16Array(columns));
    let clipped = 0;
    for (let pair = 0; pair < passed.length; pair++) {
      let first = this.greyOf(2 * pair, hues);
      let second = this.greyOf(2 * pair + 1, hues);
      if (isClipped(first) || isClipped(second)) {
        clipped += Number(isClipped(first)) + Number(isClipped(second));
        if (clipped > allowed) return -1;
        first = MathUtils.clamp(first, 0, 255);
        second = MathUtils.clamp(second, 0, 255);
      }
      const inGrey = thresholds[256 * first + second];
      (pair < randomCount ? kept : trueEdges)[Math.min(inGrey, passed[pair])]++;
      if (pair >= randomCount) edges[inGrey]++;
    }
    const [keptFractions, trueFractions] = [
      fractionsPassing(kept, this.contrasts),
      fractionsPassing(trueEdges, edges),
    ];
    const sum = keptFractions.reduce(
      (total, fraction, i) => total + 2 / (1 / fraction + 1 / trueFractions[i]),
      0,
    );
    return sum / maxThreshold - clipped / Math.max(1, 2 * passed.length);
  }

  /** Returns a pixel's grey as a whole level, which may be outside 0 to 255. */
  private greyOf(pixel: number, hues: Float64Array): number {
    const { pixels } = this;
    const at = bytesPerPixel * pixel;
    const grey = pixels[at] + pixels[at + 1] * hues[pixels[at + 2]] + pixels[at + 3] * hues[pixels[at + 4]];
    return Math.floor(grey + 0.5) | 0;
  }

  private store(at: number, r: number, g: number, b: number): void {
    const { pixels } = this;
    const max = Math.max(r, g, b);
    const min = Math.min(r, g, b);
    const mid = r + g + b - max - min;
    pixels[at] = min;
    pixels[at + 1] = max - mid;
    pixels[at + 2] = r === max ? red : g === max ? green : blue;
    pixels[at + 3] = mid - min;
    pixels[at + 4] = b === min ? yellow : r === min ? cyan : magenta;
  }
}
