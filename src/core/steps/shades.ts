import { rec601 } from "../formulas/formulas.js";
import type { Frame } from "../look/Frame.js";
import type { Input } from "../options/validators.js";
import {
  numberOption,
  type Option,
  type OptionTable,
  validateChoice,
  validateNumber,
} from "../options/validators.js";
import { defineStep } from "./Step.js";

const patterns = ["none", "bayer", "noise", "dots", "lines"] as const;
export type Pattern = (typeof patterns)[number];

export interface ShadesProperties {
  /** How many greys the picture is made of: 2 to 256, or 0 for all, which is two under a pattern. Default 0. */
  get shades(): number;
  set shades(value: Input<number>);
  /** How a tone is made from the two shades around it. `"none"` takes the nearer. Default `"none"`. */
  get pattern(): Pattern;
  set pattern(value: Input<Pattern>);
  /** A factor on a size that follows the frame's short side, 0 to 16. 0 is the finest that the frame holds. Default 1. */
  get patternSize(): number;
  set patternSize(value: Input<number>);
}

const countOption: Option = {
  ...numberOption(0, 0, 256),
  validate(value, name, option) {
    const count = validateNumber(value, name, option);
    return count === 0 ? 0 : Math.max(2, Math.round(count));
  },
};

export const shadesOptions: OptionTable<ShadesProperties> = {
  shades: countOption,
  pattern: { default: "none", validate: validateChoice, choices: patterns },
  patternSize: numberOption(1, 0, 16),
};

/** How many gaps lie between the shades, if the look has this pattern. Else 0, which turns that pattern's step off. */
export function shadeIntervals(pattern: Pattern, look: ShadesProperties): number {
  return look.pattern === pattern ? Math.max(0, (look.shades || (pattern === "none" ? 0 : 2)) - 1) : 0;
}

/** A pattern's size in pixels. `usual` is that on a frame whose short side is 720. */
export const patternPixels = (look: ShadesProperties, frame: Frame, usual: number, finest: number): number =>
  Math.max(finest, usual * look.patternSize * frame.scale);

/** It rounds to the nearer shade. Its files also hold what the patterns share, so each of them brings it along. */
export const shades = defineStep({
  name: "shades",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.shades > 0 || look.pattern !== "none",
  uniforms: (look) => ({ intervals: shadeIntervals("none", look) }),
  constants: { luma: rec601 },
});
