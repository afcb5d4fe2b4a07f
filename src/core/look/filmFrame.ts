import type { Input } from "../options/types.js";
import { type Option, validateNumber } from "../options/validators.js";
import { scramble } from "../random.js";

// Grain and wear are drawn by lot for each frame of an imagined film. Time stays on the CPU, so no shader loses
// precision to it.

const filmFramesPerSecond = 24;

export interface SeedProperty {
  /** Any number freezes the grain and the wear. `null` renews them 24 times a second. Default `null`. */
  get seed(): number | null;
  set seed(value: Input<number | null>);
}

export const seedOption: Option = { default: null, validate: validateNumber, nullable: true };

export function currentFilmFrame(): number {
  return Math.floor((performance.now() * filmFramesPerSecond) / 1000);
}

/** 32 random bits for a film frame, which may be any finite number. */
export function hashFilmFrame(filmFrame: number): number {
  return scramble(scramble(filmFrame) + (filmFrame % 1) * 2 ** 31 + filmFrame / 2 ** 32);
}
