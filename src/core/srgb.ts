import type { RGB } from "three";
import { ColorManagement } from "three";

/** The sRGB transfer curve (IEC 61966-2-1). It continues past 1, so HDR values keep their order. */
export const srgb = {
  gamma: 2.4,
  offset: 0.055,
  toeSlope: 12.92,
  /** The sRGB value at which the linear segment ends. */
  toeEnd: 0.04045,
} as const;

/** The largest half float, which is the limit for HDR values. */
export const maxHalfFloat = 65504;

export function linearToSRGB(linear: number): number {
  const toe = linear * srgb.toeSlope;
  return toe <= srgb.toeEnd ? toe : (1 + srgb.offset) * linear ** (1 / srgb.gamma) - srgb.offset;
}

export function sRGBToLinear(encoded: number): number {
  return encoded <= srgb.toeEnd
    ? encoded / srgb.toeSlope
    : ((encoded + srgb.offset) / (1 + srgb.offset)) ** srgb.gamma;
}

/** Returns a colour as it was written. Without colour management, three stores a hex colour as it is. */
export function colorToSRGB({ r, g, b }: RGB): [number, number, number] {
  return ColorManagement.enabled ? [linearToSRGB(r), linearToSRGB(g), linearToSRGB(b)] : [r, g, b];
}

/** Tells whether a colour is black (level 0) or white (level 1), allowing for rounding in a colour space conversion. */
export function isLevel({ r, g, b }: RGB, level: 0 | 1): boolean {
  return Math.abs(r - level) + Math.abs(g - level) + Math.abs(b - level) < 1e-4;
}
