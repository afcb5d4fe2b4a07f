import type { Color } from "three";
import { rec601 } from "../formulas/formulas.js";
import type { Input } from "../options/validators.js";
import { amountOption, colorOption } from "../options/validators.js";
import { colorToSRGB, isLevel } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface TintsProperties {
  /** A colour that tones the shadows. Default white, which is none. */
  get shadowTint(): Color;
  set shadowTint(value: Input<Color>);
  /** A colour that tones the highlights. Default white, which is none. */
  get highlightTint(): Color;
  set highlightTint(value: Input<Color>);
  /**
   * How much of the brightness lost to the tints is restored, 0 to 1. At 1 the Rec. 601 grey is unchanged. Default 0.
   */
  get preserveLuminance(): number;
  set preserveLuminance(value: Input<number>);
}

export const tints = defineStep({
  name: "tints",
  options: {
    shadowTint: colorOption(0xffffff),
    highlightTint: colorOption(0xffffff),
    preserveLuminance: amountOption,
  },
  isUsed: (look: TintsProperties) => !isLevel(look.shadowTint, 1) || !isLevel(look.highlightTint, 1),
  uniforms: (look) => ({
    shadow: colorToSRGB(look.shadowTint),
    highlight: colorToSRGB(look.highlightTint),
    preserveLuminance: look.preserveLuminance,
  }),
  constants: { luma: rec601 },
});
