import type { Color, ColorRepresentation } from "three";
import { type Formula, formulaNames, formulaOption } from "../formulas/formulas.js";
import { intensityOption, type OptionTable, readColor, readNumber } from "../options/readers.js";

/** The live properties of every full-scene pass, in the order in which their steps run. */
export interface NoirProperties {
  /** `"adaptive"` keeps fitting weights to the frame. Default `"rec601"`. */
  formula: Formula | "adaptive";
  /** How much colour survives the conversion, 0 to 1. Default 0. */
  saturation: number;
  /** A colour whose hue stays, in light and in shadow. Default `null`. */
  get keepColor(): Color | null;
  set keepColor(value: ColorRepresentation | null);
  /** How far from `keepColor` a hue may lie on either side, 0 to 180 degrees. Default 25. */
  keepRange: number;
  /** In stops, -16 to 16. Default 0. */
  exposure: number;
  /** An S-curve that fixes black, mid-grey and white, -1 to 1. Default 0. */
  contrast: number;
  /** Darkens towards the corners, 0 to 1. Default 0. */
  vignette: number;
  /** 0 to 1. Default 0. */
  grain: number;
  /** In pixels of a frame whose short side is 720, 0 to 32. Never under a pixel. Default 1. */
  grainSize: number;
  /** A number freezes the grain; `null` renews it 24 times a second. Default `null`. */
  seed: number | null;
  /** Tones the shadows. Default white, which is none. */
  get shadowTint(): Color;
  set shadowTint(value: ColorRepresentation);
  /** Tones the highlights. Default white, which is none. */
  get highlightTint(): Color;
  set highlightTint(value: ColorRepresentation);
  /** From the original (0) to the result (1). Default 1. */
  intensity: number;
}

export interface NoirOptions
  extends Partial<Omit<NoirProperties, "keepColor" | "shadowTint" | "highlightTint">> {
  keepColor?: ColorRepresentation | null;
  shadowTint?: ColorRepresentation;
  highlightTint?: ColorRepresentation;
}

/** The table of every pass, with the options that one host adds. */
export function passOptions(hostOptions?: OptionTable): OptionTable {
  return {
    formula: { ...formulaOption, choices: [...formulaNames, "adaptive"] },
    saturation: { initial: 0, read: readNumber, range: [0, 1] },
    keepColor: { initial: null, read: readColor, nullable: true },
    keepRange: { initial: 25, read: readNumber, range: [0, 180] },
    exposure: { initial: 0, read: readNumber, range: [-16, 16] },
    contrast: { initial: 0, read: readNumber, range: [-1, 1] },
    vignette: { initial: 0, read: readNumber, range: [0, 1] },
    grain: { initial: 0, read: readNumber, range: [0, 1] },
    grainSize: { initial: 1, read: readNumber, range: [0, 32] },
    seed: { initial: null, read: readNumber, nullable: true },
    shadowTint: { initial: 0xffffff, read: readColor },
    highlightTint: { initial: 0xffffff, read: readColor },
    intensity: intensityOption,
    ...hostOptions,
  };
}
