import { DataTexture, RedFormat, type Texture } from "three";
import { blueNoise, blueNoiseSize } from "../blueNoise.js";
import type { FrameMetrics } from "./Step.js";
import { defineStep } from "./Step.js";
import type { ShadesProperties } from "./shades.js";
import { patternPixels, shadeIntervals, shadesOptions } from "./shades.js";

// Every dither is a texture of thresholds: the Bayer matrix, blue noise, or the user's own.

const bayerSize = 8;

function createThresholds(bytes: Uint8Array, size: number): Texture {
  return Object.assign(new DataTexture(bytes, size, size, RedFormat), { needsUpdate: true });
}

function createBayer(): Texture {
  const bytes = new Uint8Array(bayerSize ** 2).map((_, i) => {
    const [x, y] = [i % bayerSize, Math.floor(i / bayerSize)];
    // Each bit of the position picks one digit of the rank from the 2x2 matrix, starting with the highest digit.
    const rank = [0, 1, 2].reduce((sum, bit) => 4 * sum + 2 * (((x ^ y) >> bit) & 1) + ((y >> bit) & 1), 0);
    return 4 * rank + 2;
  });
  return createThresholds(bytes, bayerSize);
}

const createNoise = (): Texture => createThresholds(blueNoise(), blueNoiseSize);

export const isDither = ({ pattern }: ShadesProperties): boolean =>
  pattern !== "none" && pattern !== "dots" && pattern !== "lines";

/** Returns the side of a dither cell in whole pixels, or 1 if the look has no dither. */
export const cellSizeOf = (look: ShadesProperties, frame: FrameMetrics): number =>
  isDither(look) ? Math.round(patternPixels(look, frame, 1, 1)) : 1;

export const dither = defineStep({
  name: "dither",
  options: shadesOptions,
  isUsed: isDither,
  uniforms(look, frame) {
    const { pattern } = look;
    const side = pattern === "noise" ? blueNoiseSize : bayerSize;
    // A user's texture has no image until it has loaded.
    const { videoWidth, videoHeight, width, height } = Object(
      typeof pattern === "string" ? null : pattern.image,
    );
    return {
      intervals: isDither(look) ? shadeIntervals(pattern, look) : 0,
      cellsPerPixel: 1 / cellSizeOf(look, frame),
      texelSize: [1 / (videoWidth || width || side), 1 / (videoHeight || height || side)],
    } as const;
  },
  texture: ({ pattern }) =>
    typeof pattern !== "string" ? pattern : pattern === "noise" ? createNoise : createBayer,
});
