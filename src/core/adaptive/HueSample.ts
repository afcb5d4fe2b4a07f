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

/** Random and neighbouring pixel pairs of one picture, on which hue mixes are scored. */
export class HueSample {
  private readonly pixels: Uint8Array;
  /** How many thresholds each pair's colours pass. */
  private readonly passed: Uint8Array;
  /** Pairs by the thresholds that their colours pass, that their greys do, and that both do. */
  private readonly byColor = new Uint16Array(maxThreshold + 1);
  private readonly byGrey = new Uint16Array(maxThreshold + 1);
  private readonly byBoth = new Uint16Array(maxThreshold + 1);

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
      this.byColor[this.passed[pair]]++;
    }
  }

  /** Lu, Xu and Jia's E-score, from 0 to 1, less the share of the pixels that clip. */
  score(hues: Float64Array): number {
    const { pixels, passed, byGrey, byBoth } = this;
    const { lightness } = byteTables();
    byGrey.fill(0);
    byBoth.fill(0);
    let clipped = 0;
    let previous = 0;
    for (let i = 0, at = 0; at < pixels.length; i++, at += bytesPerPixel) {
      let grey =
        pixels[at] + pixels[at + 1] * hues[pixels[at + 2]] + pixels[at + 3] * hues[pixels[at + 4]] + 0.5;
      if (grey < 0 || grey >= 256) {
        grey = grey < 0 ? 0 : 255;
        clipped++;
      }
      const current = lightness[grey | 0];
      if (i & 1) {
        const thresholds = Math.min(maxThreshold, Math.abs(current - previous) | 0);
        byGrey[thresholds]++;
        byBoth[Math.min(thresholds, passed[i >> 1])]++;
      }
      previous = current;
    }
    const clippedShare = clipped / Math.max(1, 2 * passed.length);
    return clippedShare > maxClipped ? -1 : this.meanEScore() - clippedShare;
  }

  /** At each threshold, the harmonic mean of the contrasts that are kept and of the grey edges that are true. */
  private meanEScore(): number {
    let [sum, colors, greys, both] = [0, 0, 0, 0];
    for (let threshold = maxThreshold; threshold > 0; threshold--) {
      colors += this.byColor[threshold];
      greys += this.byGrey[threshold];
      both += this.byBoth[threshold];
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
