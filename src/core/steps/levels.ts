import type { Input } from "../options/validators.js";
import { amountOption, numberOption } from "../options/validators.js";
import { linearToSRGB, maxHalfFloat } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface LevelsProperties {
  /** The sRGB level that becomes black, 0 to 1. Default 0. */
  get blackPoint(): number;
  set blackPoint(value: Input<number>);
  /** The sRGB level that becomes white, 0 to 1. At or under `blackPoint` it makes a threshold. Default 1. */
  get whitePoint(): number;
  set whitePoint(value: Input<number>);
}

/** The slope used for a threshold. It is so steep that no level falls on the ramp. */
const thresholdSlope = 1e6;

export const levels = defineStep({
  name: "levels",
  options: { blackPoint: amountOption, whitePoint: numberOption(1, 0, 1) },
  isUsed: (look: LevelsProperties) => look.blackPoint > 0 || look.whitePoint < 1,
  uniforms: ({ blackPoint, whitePoint }) =>
    whitePoint > blackPoint
      ? { blackPoint, slope: 1 / (whitePoint - blackPoint), limit: linearToSRGB(maxHalfFloat) }
      : { blackPoint, slope: thresholdSlope, limit: 1 },
  gain: ({ blackPoint, whitePoint }) => 1 / Math.max(whitePoint - blackPoint, 0),
});
