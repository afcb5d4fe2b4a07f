import type { Color } from "three";
import type { Input } from "../options/validators.js";
import { colorOption } from "../options/validators.js";
import { colorToSRGB, isLevel } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface InkProperties {
  /** The colour that replaces black. Default black. */
  get inkColor(): Color;
  set inkColor(value: Input<Color>);
  /** The colour that replaces white. Default white. */
  get paperColor(): Color;
  set paperColor(value: Input<Color>);
}

export const ink = defineStep({
  name: "ink",
  options: { inkColor: colorOption(0x000000), paperColor: colorOption(0xffffff) },
  isUsed: (look: InkProperties) => !isLevel(look.inkColor, 0) || !isLevel(look.paperColor, 1),
  uniforms: (look) => ({ ink: colorToSRGB(look.inkColor), paper: colorToSRGB(look.paperColor) }),
});
