import { rec709, type Triple } from "../formulas/formulas.js";
import { throwInvalid } from "../messages.js";
import { randomIntegers } from "../random.js";
import { sRGBToLinear } from "../srgb.js";

/** The pixels of a picture, in the layout of an `ImageData`. */
export interface Picture {
  /** RGBA bytes in sRGB, row by row. */
  data: ArrayLike<number>;
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
}

/** A picture's pixels, or a canvas that shows it. */
export type PictureSource = Picture | HTMLCanvasElement | OffscreenCanvas;

/** A larger canvas is sampled down to about this many pixels, since reading all of it back would be slow. */
const maxCanvasPixels = 512 * 512;

function readCanvas(canvas: HTMLCanvasElement | OffscreenCanvas): Picture {
  if (canvas.width * canvas.height === 0) return { data: [], width: 0, height: 0 };
  const scale = Math.min(1, Math.sqrt(maxCanvasPixels / (canvas.width * canvas.height)));
  const [width, height] = [canvas.width, canvas.height].map((side) => Math.ceil(scale * side));
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Returns the validated pixels of a picture or a canvas. */
export function readPicture(source: PictureSource): Picture {
  const { data, width, height }: Picture = Object(source).getContext
    ? readCanvas(source as OffscreenCanvas)
    : Object(source);
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 0) throwInvalid(name, side, "a whole number of pixels");
  }
  const length = 4 * width * height;
  if (data?.length !== length)
    throwInvalid("data.length", data?.length, `${length}: RGBA bytes for ${width} by ${height} pixels`);
  // Wider or fractional values would be read as bytes, and give a wrong result without any error.
  if (ArrayBuffer.isView(data) && !/^Uint8(Clamped)?Array$/.test(data.constructor.name))
    throwInvalid("data", data.constructor.name, "RGBA bytes, such as a Uint8Array or a Uint8ClampedArray");
  return { data, width, height };
}

export const pairCount = 2048;
/** Bounds the search for visible pixels in a picture that is nearly all transparent. */
const maxProbes = 32768;
/** A pixel with a lower alpha byte is ignored, since its colour is mostly rounding error. */
const minAlpha = 8;
/** Contrast is counted at each CIELAB distance from 1 to this. */
export const maxThreshold = 15;

// Rows of the sRGB to XYZ matrix, each divided by the D65 white. The row for Y is `rec709`.
const toX: Triple = [0.43395, 0.37621, 0.18984];
const toZ: Triple = [0.01776, 0.10947, 0.87277];

const labCurve = (fraction: number): number =>
  fraction > 0.008856 ? Math.cbrt(fraction) : 7.787 * fraction + 16 / 116;

let tables: { linear: Float32Array; lightness: Float32Array } | undefined;

/** Returns the linear value and the CIELAB lightness (up to a constant) of each sRGB byte. */
export function byteTables(): NonNullable<typeof tables> {
  if (!tables) {
    const linear = Float32Array.from({ length: 256 }, (_, byte) => sRGBToLinear(byte / 255));
    tables = { linear, lightness: linear.map((light) => 116 * labCurve(light)) };
  }
  return tables;
}

/** Picks up to two visible pixels per pair, and returns their byte offsets. The same picture gives the same pixels. */
export function pickPixels(
  { data, width, height }: Picture,
  isWanted = (_offset: number): boolean => true,
): number[] {
  const random = randomIntegers(2);
  const offsets: number[] = [];
  for (let probe = 0; probe < maxProbes && offsets.length < 2 * pairCount; probe++) {
    const offset = 4 * Math.floor((random() / 2 ** 32) * width * height);
    if (data[offset + 3] >= minAlpha && isWanted(offset)) offsets.push(offset);
  }
  return offsets;
}

/** Pairs each sampled pixel with its right or lower neighbour in turn, skipping transparent neighbours. */
export function pickNeighbors({ data, width }: Picture, offsets: number[]): number[] {
  return offsets.slice(0, pairCount).flatMap((offset, i) => {
    const isAcross = i % 2 === 0 && (offset / 4 + 1) % width !== 0;
    const neighbor = offset + 4 * (isAcross ? 1 : width);
    return data[neighbor + 3] >= minAlpha ? [offset, neighbor] : [];
  });
}

/** Returns the nonlinear X, Y and Z of a pixel, from which CIELAB distances are computed. */
function labResponses({ data }: Picture, at: number): Triple {
  const { linear } = byteTables();
  const [red, green, blue] = [linear[data[at] & 255], linear[data[at + 1] & 255], linear[data[at + 2] & 255]];
  const response = (row: Triple): number => labCurve(row[0] * red + row[1] * green + row[2] * blue);
  return [response(toX), response(rec709), response(toZ)];
}

/** Returns how many contrast thresholds the CIELAB distance between two pixels exceeds. */
export function thresholdsPassed(picture: Picture, first: number, second: number): number {
  const from = labResponses(picture, first);
  const to = labResponses(picture, second);
  const [x, y, z] = [from[0] - to[0], from[1] - to[1], from[2] - to[2]];
  const distance = Math.sqrt((116 * y) ** 2 + (500 * (x - y)) ** 2 + (200 * (y - z)) ** 2);
  return Math.min(maxThreshold, Math.floor(distance));
}

/** Returns the 66 sets of weights that sum to 1 in steps of a tenth. */
export function weightCandidates(): Triple[] {
  const candidates: Triple[] = [];
  for (let red = 0; red <= 10; red++) {
    for (let green = 0; red + green <= 10; green++)
      candidates.push([red / 10, green / 10, (10 - red - green) / 10]);
  }
  return candidates;
}
