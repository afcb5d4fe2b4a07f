import type { Input } from "../options/validators.js";
import { amountOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface LiftProperties {
  /** The sRGB level that black is raised to, for a matte or a pale print, 0 to 1. Default 0. */
  get lift(): number;
  set lift(value: Input<number>);
}

export const lift = defineStep({
  name: "lift",
  options: { lift: amountOption },
  isUsed: (look: LiftProperties) => look.lift > 0,
  uniforms: (look) => ({ amount: look.lift }),
});
