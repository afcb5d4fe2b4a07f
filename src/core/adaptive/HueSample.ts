import { MathUtils } from "three";
import {
  byteTables,
  maxThreshold,
  type Picture,
  pickNeighbors,
  pickPixels,
  thresholdsPassed,
} from "./sampling.js";

/** A mix that clips more of the sample is ruled out. The margin to 1% covers the sample's own error. */
const maxClipped = 0.005;
/** The places of the six hues in a mix. */
const [red, yellow, green, cyan, blue, magenta] = [0, 1, 2, 3, 4, 5];
/** A pixel is kept as its smallest channel, and then the amount and the place of its primary and its secondary. */
const bytesPerPixel = 5;
const columns = maxThreshold + 1;

const isClipped = (level: number): boolean => level < 0 || level > 255;

let greyThresholds: Uint8Array | undefined;

/** How many thresholds two grey bytes pass, at `256 * first + second`. A table spares the hot loop its branches. */
function createGreyThresholds(): Uint8Array {
  const { lightness } = byteTables();
  return new Uint8Array(256 * 256).map((_, both) =>
    Math.min(maxThreshold, Math.abs(lightness[both >> 8] - lightness[both & 255])),
  );
}

/** Random and neighbouring pixel pairs of one picture, on which hue mixes are scored. */
export class HueSample {
  private readonly pixels: Uint8Array;
  /** How many thresholds each pair's colours pass. */
  private readonly passed: Uint8Array;
  /** Pairs by the thresholds that their greys pass, in rows, and that their colours pass, in columns. */
  private readonly counts = new Uint16Array(columns * columns);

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
  }

  /** Lu, Xu and Jia's E-score, from 0 to 1, less the share of the pixels that clip. */
  score(hues: Float64Array): number {
    const { passed, counts } = this;
    greyThresholds ??= createGreyThresholds();
    const thresholds = greyThresholds;
    const allowed = maxClipped * 2 * passed.length;
    counts.fill(0);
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
      counts[columns * thresholds[256 * first + second] + passed[pair]]++;
    }
    return this.meanEScore() - clipped / Math.max(1, 2 * passed.length);
  }

  /** Rounded to a whole level, and not clamped. */
  private greyOf(pixel: number, hues: Float64Array): number {
    const { pixels } = this;
    const at = bytesPerPixel * pixel;
    const grey = pixels[at] + pixels[at + 1] * hues[pixels[at + 2]] + pixels[at + 3] * hues[pixels[at + 4]];
    return Math.floor(grey + 0.5) | 0;
  }

  /** At each threshold, the harmonic mean of the contrasts that are kept and of the grey edges that are true. */
  private meanEScore(): number {
    const { counts } = this;
    let sum = 0;
    let colors = 0;
    let greys = 0;
    let both = 0;
    for (let threshold = maxThreshold; threshold > 0; threshold--) {
      for (let other = 0; other < columns; other++) {
        const byGrey = counts[columns * threshold + other];
        const byColor = counts[columns * other + threshold];
        greys += byGrey;
        colors += byColor;
        if (other >= threshold) both += byGrey;
        if (other > threshold) both += byColor;
      }
      sum += colors + greys > 0 ? (2 * both) / (colors + greys) : 1;
    }
    return sum / maxThreshold;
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
