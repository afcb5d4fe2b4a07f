import { DataTexture, LinearFilter, RedFormat, RepeatWrapping } from "three";
import { hashFilmFrame, type SeedProperty, seedOption } from "../look/Frame.js";
import type { Input } from "../options/validators.js";
import { amountOption, numberOption } from "../options/validators.js";
import { randomIntegers } from "../random.js";
import { defineStep } from "./Step.js";

export interface GrainProperties extends SeedProperty {
  /** Film grain, strongest in the mid-tones, 0 to 1. Default 0. */
  get grain(): number;
  set grain(value: Input<number>);
  /**
   * The size of a grain, 0 to 32, in pixels of a frame whose short side is 720. It is never under one pixel. Default 1.
   */
  get grainSize(): number;
  set grainSize(value: Input<number>);
}

// Grain is a noise texture, filtered to look round and rotated so that its rows do not line up with the pixels. At this
// size and angle the texture does not repeat within a 16:9 frame, unless the grain is finer than its default.
const noiseSize = 1024;
const cos = 0.70384532;
const sin = 0.71035327;

let noise: Uint8Array | undefined;

function createNoise(): Uint8Array {
  const random = randomIntegers(1);
  const bytes = new Uint8Array(noiseSize ** 2);
  for (let i = 0; i < bytes.length; i++) {
    // The mean of two bytes clusters in the middle, as film density does. A third bit rounds without bias.
    const bits = random();
    bytes[i] = ((bits & 255) + ((bits >>> 8) & 255) + (bits >>> 31)) >> 1;
  }
  return bytes;
}

function createTexture(): DataTexture {
  noise ??= createNoise();
  const texture = new DataTexture(noise, noiseSize, noiseSize, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export const grain = defineStep({
  name: "grain",
  options: { grain: amountOption, grainSize: numberOption(1, 0, 32), seed: seedOption },
  isUsed: (look: GrainProperties) => look.grain > 0,
  uniforms(look, frame) {
    const pixelsPerGrain = Math.max(1, look.grainSize * frame.scale);
    const [x, y] = [frame.size.x, frame.size.y].map((side) => side / (2 * pixelsPerGrain * noiseSize));
    const bits = hashFilmFrame(look.seed ?? frame.filmFrame);
    return {
      // The UV offsets from the frame's centre to its right edge, and to its top edge.
      axes: [x * cos, x * sin, -y * sin, y * cos],
      origin: [(bits & 0xffff) / 0x10000, (bits >>> 16) / 0x10000],
      // Scales noise of ±0.5, times the mid-tone weight of 0.25, to ±0.375 at full grain.
      amount: 3 * look.grain,
    } as const;
  },
  texture: () => createTexture,
});
