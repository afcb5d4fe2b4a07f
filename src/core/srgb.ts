import type { RGB, Vector3 } from "three";

/** The sRGB transfer curve (IEC 61966-2-1). It continues past 1, so HDR values keep their order. */
export const srgb = {
  gamma: 2.4,
  offset: 0.055,
  toeSlope: 12.92,
  /** Where the straight toe ends, as an encoded value. */
  toeEnd: 0.04045,
} as const;

/** The largest half float: the ceiling wherever a value is to keep its range. */
export const hdrCeiling = 65504;

export function encode(linear: number): number {
  const toe = linear * srgb.toeSlope;
  return toe <= srgb.toeEnd ? toe : (1 + srgb.offset) * linear ** (1 / srgb.gamma) - srgb.offset;
}

export function decode(encoded: number): number {
  return encoded <= srgb.toeEnd
    ? encoded / srgb.toeSlope
    : ((encoded + srgb.offset) / (1 + srgb.offset)) ** srgb.gamma;
}

export function encodedColor({ r, g, b }: RGB, target: Vector3): Vector3 {
  return target.set(encode(r), encode(g), encode(b));
}
