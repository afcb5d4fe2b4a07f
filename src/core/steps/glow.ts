import type { Input } from "../options/validators.js";
import { amountOption, numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface GlowProperties {
  /** How much the highlights bleed into their surroundings, 0 to 1. Passes only. Default 0. */
  get glow(): number;
  set glow(value: Input<number>);
  /** How far the glow reaches, 0 to 4, in tenths of the frame's short side. Default 1. */
  get glowSize(): number;
  set glowSize(value: Input<number>);
}

/** The weights of the narrow halo and of the wide one. */
const narrow = 1.3;
const wide = 2.2;

export const glow = defineStep({
  name: "glow",
  options: { glow: amountOption, glowSize: numberOption(1, 0, 4) },
  needs: "blur",
  isUsed: (look: GlowProperties) => look.glow > 0,
  uniforms: (look) => ({ weights: [narrow * look.glow, wide * look.glow] as const }),
});
