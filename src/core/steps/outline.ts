import type { Color } from "three";
import type { Input, OptionTable } from "../options/validators.js";
import { amountOption, numberOption, validateBoolean, validateColor } from "../options/validators.js";
import { colorToSRGB } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface OutlineProperties {
  /** The opacity of lines along the silhouettes and creases of solid meshes, 0 to 1. Passes only. Default 0. */
  get outline(): number;
  set outline(value: Input<number>);
  /** Scales the lines' width, 0 to 8. At 1 it is 2 pixels for each 720 of the frame's short side. Default 1. */
  get outlineSize(): number;
  set outlineSize(value: Input<number>);
  /** A crease is drawn if its faces differ by more than this many degrees, 0 to 180. At 180 only silhouettes are. Default 30. */
  get outlineAngle(): number;
  set outlineAngle(value: Input<number>);
  /** Also draws a line where two parts touch: meshes, instances, or the groups of two materials. Default `false`. */
  get outlineParts(): boolean;
  set outlineParts(value: Input<boolean>);
  /** The width of creases and of lines between parts, as a fraction of the silhouettes' width, 0 to 1. Default 1. */
  get outlineInnerSize(): number;
  set outlineInnerSize(value: Input<number>);
  /** A colour that is drawn on top of the pattern, the tints and the ink. Default `null`, which draws the lines in the ink. */
  get outlineColor(): Color | null;
  set outlineColor(value: Input<Color | null>);
  /** Draws a line in the paper's colour where the picture around it is dark. Default `false`. */
  get outlineInvert(): boolean;
  set outlineInvert(value: Input<boolean>);
}

const options: OptionTable<OutlineProperties> = {
  outline: amountOption,
  outlineSize: numberOption(1, 0, 8),
  outlineAngle: numberOption(30, 0, 180),
  outlineParts: { default: false, validate: validateBoolean },
  outlineInnerSize: numberOption(1, 0, 1),
  outlineColor: { default: null, validate: validateColor, nullable: true },
  outlineInvert: { default: false, validate: validateBoolean },
};

export const outline = defineStep({
  name: "outline",
  options,
  isUsed: (look: OutlineProperties) => look.outline > 0,
  uniforms: (look) => ({ usesInk: Number(look.outlineColor === null) }),
  needs: "outlines",
});

export const outlineColor = defineStep({
  name: "outlineColor",
  options,
  isUsed: (look: OutlineProperties) => look.outline > 0 && look.outlineColor !== null,
  uniforms: ({ outlineColor: color }) => ({
    color: color ? ([...colorToSRGB(color), 1] as const) : ([0, 0, 0, 0] as const),
  }),
  needs: "outlines",
});
