import type { exposure } from "../../core/steps/exposure.js";
import type { StepFunction } from "../nodes/look.js";
import { toneToLinear, toneToSRGB } from "../nodes/pixel.js";

export default ((tone, _pixel, { gain }) => toneToSRGB(toneToLinear(tone).mul(gain))) satisfies StepFunction<
  typeof exposure
>;
