import type { Color, Vector2 } from "three";
import { greyOf } from "../formulas/toGrey.js";
import type { Input } from "../options/validators.js";
import { amountOption, colorOption, numberOption, validateVector2 } from "../options/validators.js";
import { colorToSRGB } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface VignetteProperties {
  /** How far the corners fade to `vignetteColor`, 0 to 1. Default 0. */
  get vignette(): number;
  set vignette(value: Input<number>);
  /** The colour that the corners fade to. Default black. */
  get vignetteColor(): Color;
  set vignetteColor(value: Input<Color>);
  /** The vignette's size, 0 to 2 times the frame's. Small sizes close like an iris. Default 1. */
  get vignetteSize(): number;
  set vignetteSize(value: Input<number>);
  /** The vignette's centre in the frame's UV, with (0, 0) at the bottom left. Default (0.5, 0.5). */
  get vignetteCenter(): Vector2;
  set vignetteCenter(value: Input<Vector2>);
}

export const vignette = defineStep({
  name: "vignette",
  options: {
    vignette: amountOption,
    vignetteColor: colorOption(0x000000),
    vignetteSize: numberOption(1, 0, 2),
    vignetteCenter: { default: Object.freeze([0.5, 0.5]), validate: validateVector2 },
  },
  isUsed: (look: VignetteProperties) => look.vignette > 0,
  uniforms({ vignette, vignetteColor, vignetteSize, vignetteCenter: { x, y } }) {
    const color = colorToSRGB(vignetteColor);
    return {
      corner: [...color, greyOf(color, "rec601")],
      center: [2 * x - 1, 2 * y - 1],
      falloff: 1 / Math.max(vignetteSize, 1e-5) ** 2,
      amount: vignette,
    } as const;
  },
  /** The fade runs between these squared distances from the centre. A corner of the frame is at 2. */
  constants: { start: 0.1, end: 2.1 },
});
