import type { Input } from "../options/validators.js";
import { numberOption } from "../options/validators.js";
import { defineStep } from "./Step.js";

export interface ExposureProperties {
  /** Brightens or darkens the picture, in stops, -16 to 16. Default 0. */
  get exposure(): number;
  set exposure(value: Input<number>);
}

export const exposure = defineStep({
  name: "exposure",
  options: { exposure: numberOption(0, -16, 16) },
  isUsed: (look: ExposureProperties) => look.exposure !== 0,
  uniforms: (look) => ({ gain: 2 ** look.exposure }),
  gain: (look) => 2 ** look.exposure,
});
