import type { Input } from "../options/validators.js";
import { numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface GammaProperties {
  /** The middle slider of a levels dialog, 0.1 to 10. Values above 1 lighten the mid-tones. Default 1. */
  get gamma(): number;
  set gamma(value: Input<number>);
}

/** The gamma curve's steepest slope, which is at white or in the first 8-bit level above black. */
export const gammaGain = (look: GammaProperties): number =>
  Math.max(1 / look.gamma, 255 ** (1 - 1 / look.gamma));

export const gamma = defineStep({
  name: "gamma",
  options: { gamma: numberOption(1, 0.1, 10) },
  isUsed: (look: GammaProperties) => look.gamma !== 1,
  uniforms: (look) => ({ exponent: 1 / look.gamma }),
  gain: gammaGain,
});
