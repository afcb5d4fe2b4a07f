import { DataTexture, LinearFilter, RedFormat, RepeatWrapping, type Vector2, type Vector4 } from "three";
import { randomIntegers, scramble } from "../random.js";

// Grain is noise on a grid, filtered so that it is round. A pass fetches it from a texture, and a material,
// which may have no texture unit to spare, hashes it.

/**
 * The grid lies askew, so that no row of it lines up with the pixels. At this size and angle no two points of
 * a 16:9 frame share a texel, unless the grain is made finer than its default.
 */
export const noiseSize = 1024;
const gridCos = 0.70384532;
const gridSin = 0.71035327;

const referenceShortSide = 720;
const filmFramesPerSecond = 24;

let noise: Uint8Array | undefined;

function createNoise(): Uint8Array {
  const random = randomIntegers(1);
  return new Uint8Array(noiseSize ** 2).map(() => {
    // The mean of two bytes clusters in the middle, as film density does. A third bit rounds without bias.
    const bits = random();
    return ((bits & 255) + ((bits >>> 8) & 255) + (bits >>> 31)) >> 1;
  });
}

/** Noise of mean 0.5. The texture is the caller's to dispose; the bytes are shared. */
export function createNoiseTexture(): DataTexture {
  noise ??= createNoise();
  const texture = new DataTexture(noise, noiseSize, noiseSize, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** The ways across the grid from a frame's centre to its right side, in xy, and to its top, in zw. In grains. */
export function grainAxes({ x: width, y: height }: Vector2, grainSize: number, target: Vector4): Vector4 {
  const pixelsPerGrain = Math.max(1, (grainSize * Math.min(width, height)) / referenceShortSide);
  return target
    .set(width * gridCos, width * gridSin, -height * gridSin, height * gridCos)
    .divideScalar(2 * pixelsPerGrain);
}

/** The number of the film's frame that shows now. Time stays on the CPU, so no shader loses precision to it. */
export function currentFilmFrame(): number {
  return Math.floor((performance.now() * filmFramesPerSecond) / 1000);
}

/** 32 random bits for a film frame, which may be any finite number. */
export function hashFilmFrame(filmFrame: number): number {
  return scramble(scramble(filmFrame) + (filmFrame % 1) * 2 ** 31 + filmFrame / 2 ** 32);
}

/** Where on the grid a film frame lies, in grains. */
export function grainOffset(filmFrame: number, target: Vector2): Vector2 {
  const bits = hashFilmFrame(filmFrame);
  return target.set(bits & 0xffff, bits >>> 16).multiplyScalar(noiseSize / 0x10000);
}
