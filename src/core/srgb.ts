import type { RGB } from "three";

/** The sRGB transfer curve (IEC 61966-2-1). It continues past 1, so HDR values keep their order. */
export const srgb = {
  gamma: 2.4,
  offset: 0.055,
  toeSlope: 12.92,
  /** Where the straight toe ends, as an sRGB value. */
  toeEnd: 0.04045,
} as const;

/** The limit wherever a value is to keep its range. */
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

export function colorToSRGB({ r, g, b }: RGB): [number, number, number] {
  return [linearToSRGB(r), linearToSRGB(g), linearToSRGB(b)];
}

/** Whether a colour is black, for 0, or white, for 1, but for the rounding of a conversion. */
export function isLevel({ r, g, b }: RGB, level: 0 | 1): boolean {
  return Math.abs(r - level) + Math.abs(g - level) + Math.abs(b - level) < 1e-4;
}
