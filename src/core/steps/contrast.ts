import type { Input } from "../options/validators.js";
import { numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface ContrastProperties {
  /** The strength of an S-curve that leaves black, mid-grey and white unchanged, -1 to 1. Default 0. */
  get contrast(): number;
  set contrast(value: Input<number>);
}

/**
 * Returns the curve's slope at mid-grey. Negative contrast is gentler, because flattening the middle steepens the ends.
 */
const slopeOf = ({ contrast }: ContrastProperties): number => 1 + contrast * (contrast > 0 ? 1.5 : 0.4);

export const contrast = defineStep({
  name: "contrast",
  options: { contrast: numberOption(0, -1, 1) },
  isUsed: (look: ContrastProperties) => look.contrast !== 0,
  uniforms: (look) => ({ slope: slopeOf(look), bend: 4 * (slopeOf(look) ** 2 - 1) }),
  gain: (look) => Math.max(slopeOf(look), slopeOf(look) ** -2),
});
