import { DataTexture, LinearFilter, RedFormat, RepeatWrapping, type Vector2, type Vector4 } from "three";
import { randomIntegers, scramble } from "../random.js";

// Grain is one filtered fetch from a sheet of noise: cheaper than hashing, and round rather than blocky.
// The sheet lies askew, so that no row of it lines up with the pixels. At this size and angle no two points
// of a 16:9 frame share a texel, unless the grain is made finer than its default.
const sheetSize = 1024;
const sheetAngle = 0.79;

const referenceShortSide = 720;
const renewalsPerSecond = 24;

let sheet: Uint8Array | undefined;

function createSheet(): Uint8Array {
  const random = randomIntegers(1);
  return new Uint8Array(sheetSize * sheetSize).map(() => {
    // The mean of two bytes clusters in the middle, as film density does. A third bit rounds without bias.
    const bits = random();
    return ((bits & 255) + ((bits >>> 8) & 255) + (bits >>> 31)) >> 1;
  });
}

/** Noise of mean 0.5. The texture is the caller's to dispose; the bytes are shared. */
export function createGrainTexture(): DataTexture {
  sheet ??= createSheet();
  const texture = new DataTexture(sheet, sheetSize, sheetSize, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Writes the two columns of the matrix that takes a frame position (-1 to 1) to the sheet. */
export function layGrain(width: number, height: number, grainSize: number, axes: Vector4): void {
  const pixelsPerGrain = Math.max(1, (grainSize * Math.min(width, height)) / referenceShortSide);
  const cos = Math.cos(sheetAngle) / (2 * pixelsPerGrain * sheetSize);
  const sin = Math.sin(sheetAngle) / (2 * pixelsPerGrain * sheetSize);
  axes.set(width * cos, width * sin, -height * sin, height * cos);
}

/** Writes where on the sheet this frame lies. Time stays on the CPU, so no shader loses precision to it. */
export function shiftGrain(seed: number | null, offset: Vector2): void {
  const exposure = seed ?? Math.floor((performance.now() * renewalsPerSecond) / 1000);
  const bits = scramble(scramble(exposure) + (exposure % 1) * 2 ** 31 + exposure / 2 ** 32);
  offset.set(bits & 0xffff, bits >>> 16).divideScalar(0x10000);
}
