import type { Texture } from "three";
import { MathUtils, RedIntegerFormat, RGBAIntegerFormat, RGIntegerFormat } from "three";
import { oneOf, throwInvalid } from "../messages.js";
import type { Input } from "../options/validators.js";
import {
  numberOption,
  type Option,
  type OptionTable,
  validateBoolean,
  validateNumber,
} from "../options/validators.js";
import { is2DTexture } from "../regions/region.js";
import type { FrameMetrics } from "./Step.js";
import { defineStep } from "./Step.js";

const patterns = ["none", "bayer", "noise", "dots", "lines"] as const;
export type Pattern = (typeof patterns)[number] | Texture;

export interface ShadesProperties {
  /** The number of greys in the picture, 2 to 256. 0 means unlimited, or two if there is a pattern. Default 0. */
  get shades(): number;
  set shades(value: Input<number>);
  /**
   * The pattern that mixes the two nearest shades to make a tone. `"none"` rounds to the nearer shade. A texture is
   * tiled as a dither, with its red channel as the threshold. Default `"none"`.
   */
  get pattern(): Pattern;
  set pattern(value: Input<Pattern>);
  /**
   * Scales the pattern, 0 to 16. The pattern also scales with the frame's short side. 0 gives the finest size that the
   * pixels allow. Default 1.
   */
  get patternSize(): number;
  set patternSize(value: Input<number>);
  /** Turns dots and lines anticlockwise, -180 to 180 degrees: in the frame, or on a surface about the object's Z axis. Default 0. */
  get patternAngle(): number;
  set patternAngle(value: Input<number>);
  /** `false` draws dots and lines in the exact shades only, for a true one-bit picture. Default `true`. */
  get patternAntialias(): boolean;
  set patternAntialias(value: Input<boolean>);
}

const integerFormats: number[] = [RedIntegerFormat, RGIntegerFormat, RGBAIntegerFormat];

const countOption: Option = {
  ...numberOption(0, 0, 256),
  validate(value, name, option) {
    const count = validateNumber(value, name, option);
    return count === 0 ? 0 : Math.max(2, Math.round(count));
  },
};

function validatePattern(value: unknown, name: string): unknown {
  if (patterns.some((pattern) => pattern === value)) return value;
  const hasThresholds =
    is2DTexture(value) && !("isDepthTexture" in value) && !integerFormats.includes(value.format);
  return hasThresholds ? value : throwInvalid(name, value, `${oneOf(patterns)}, or a 2D colour Texture`);
}

export const shadesOptions: OptionTable<ShadesProperties> = {
  shades: countOption,
  pattern: { default: "none", validate: validatePattern },
  patternSize: numberOption(1, 0, 16),
  patternAngle: numberOption(0, -180, 180),
  patternAntialias: { default: true, validate: validateBoolean },
};

/**
 * Returns the number of intervals between the shades if the look uses this pattern. Otherwise it returns 0, which turns
 * the pattern's step off.
 */
export function shadeIntervals(pattern: Pattern, look: ShadesProperties): number {
  return look.pattern === pattern ? Math.max(0, (look.shades || (pattern === "none" ? 0 : 2)) - 1) : 0;
}

/** Returns a pattern's size in pixels. `usual` is its default size on a frame whose short side is 720. */
export const patternPixels = (
  look: ShadesProperties,
  frame: FrameMetrics,
  usual: number,
  finest: number,
): number => Math.max(finest, usual * look.patternSize * frame.scale);

/** Rotates a vector about the Z axis. */
export function turned<Vector extends readonly number[]>([x, y, ...z]: Vector, degrees: number): Vector {
  const angle = MathUtils.degToRad(degrees);
  return [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
    ...z,
  ] as never;
}

/** Returns the width in pixels of the soft edge of a dot or a line. A very narrow edge samples the pattern at one point. */
export const softnessOf = (look: ShadesProperties): number => (look.patternAntialias ? 1 : 1e-3);

const isAliased = (look: ShadesProperties): boolean =>
  !look.patternAntialias && (look.pattern === "dots" || look.pattern === "lines");

/** Rounds to the nearest shade. Without anti-aliasing, it also rounds what dots, lines and outlines have left in between. */
export const shades = defineStep({
  name: "shades",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => (look.shades > 0 && look.pattern === "none") || isAliased(look),
  uniforms: (look) => ({ intervals: shadeIntervals(isAliased(look) ? look.pattern : "none", look) }),
});
