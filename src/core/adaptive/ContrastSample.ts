import { rec709, type Triple } from "../formulas/formulas.js";
import { randomIntegers } from "../random.js";
import { decode } from "../srgb.js";

/** RGBA bytes, as in an `ImageData`. */
export interface Picture {
  data: ArrayLike<number>;
  width: number;
  height: number;
}

const pairCount = 2048;
/** Bounds the search for visible pixels in a picture that is nearly all transparent. */
const maxProbes = 32768;
/** Below this alpha a pixel is as good as unseen, and its colour is mostly rounding error. */
const minAlpha = 8;
/** Contrast is counted at each CIELAB distance from 1 to this. */
const maxThreshold = 15;

// Rows of the sRGB to XYZ matrix, each divided by the D65 white. The row for Y is `rec709`.
const toX: Triple = [0.43395, 0.37621, 0.18984];
const toZ: Triple = [0.01776, 0.10947, 0.87277];

const labCurve = (share: number): number => (share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116);

let tables: { linear: Float32Array; lightness: Float32Array } | undefined;

/** Linear light and L* (up to a constant) for each byte. */
function byteTables(): NonNullable<typeof tables> {
  if (!tables) {
    const linear = Float32Array.from({ length: 256 }, (_, byte) => decode(byte / 255));
    tables = { linear, lightness: linear.map((light) => 116 * labCurve(light)) };
  }
  return tables;
}

/** The byte offsets of up to two visible pixels for each pair, the same ones for the same picture. */
function pickPixels({ data, width, height }: Picture): number[] {
  const random = randomIntegers(2);
  const offsets: number[] = [];
  for (let probe = 0; probe < maxProbes && offsets.length < 2 * pairCount; probe++) {
    const offset = 4 * Math.floor((random() / 2 ** 32) * width * height);
    if (data[offset + 3] >= minAlpha) offsets.push(offset);
  }
  return offsets;
}

function labDistance(pairs: Uint8Array, at: number, linear: Float32Array): number {
  const difference = (row: Triple): number =>
    labCurve(row[0] * linear[pairs[at]] + row[1] * linear[pairs[at + 1]] + row[2] * linear[pairs[at + 2]]) -
    labCurve(
      row[0] * linear[pairs[at + 3]] + row[1] * linear[pairs[at + 4]] + row[2] * linear[pairs[at + 5]],
    );
  const [x, y, z] = [difference(toX), difference(rec709), difference(toZ)];
  return Math.sqrt((116 * y) ** 2 + (500 * (x - y)) ** 2 + (200 * (y - z)) ** 2);
}

/**
 * Random pixel pairs of one picture, on which weights are scored by the colour contrast preserving ratio
 * of Lu, Xu and Jia: of the pairs whose colours differ by more than t, the share whose greys still do.
 */
export class ContrastSample {
  /** Six bytes a pair: two RGB colours. Only pairs that differ visibly are kept. */
  readonly #pairs = new Uint8Array(6 * pairCount);
  /** How many thresholds each pair's colours pass. */
  readonly #passed = new Uint8Array(pairCount);
  /** What a pair adds to the score by keeping the first n thresholds. */
  readonly #worth = new Float64Array(maxThreshold + 1);
  #count = 0;

  constructor(picture: Picture) {
    const pairs = this.#pairs;
    const passed = this.#passed;
    const worth = this.#worth;
    const { linear } = byteTables();
    const offsets = pickPixels(picture);
    for (let second = 1; second < offsets.length; second += 2) {
      const at = 6 * this.#count;
      for (let channel = 0; channel < 3; channel++) {
        pairs[at + channel] = picture.data[offsets[second - 1] + channel];
        pairs[at + 3 + channel] = picture.data[offsets[second] + channel];
      }
      const thresholds = Math.min(maxThreshold, Math.floor(labDistance(pairs, at, linear)));
      if (thresholds > 0) passed[this.#count++] = thresholds;
    }

    const pairsPassing = new Uint16Array(maxThreshold + 1);
    for (let pair = 0; pair < this.#count; pair++) pairsPassing[passed[pair]]++;
    for (let t = maxThreshold - 1; t > 0; t--) pairsPassing[t] += pairsPassing[t + 1];
    for (let t = 1; t <= maxThreshold; t++) {
      worth[t] = worth[t - 1] + 1 / (maxThreshold * Math.max(1, pairsPassing[t]));
    }
  }

  /** 0 to 1, for weights on encoded values that are not negative and sum to 1. */
  score(weights: Triple): number {
    const pairs = this.#pairs;
    const passed = this.#passed;
    const worth = this.#worth;
    const count = this.#count;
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
