import { floor, min } from "three/tsl";
import type { shades } from "../../core/steps/shades.js";
import type { StepFunction } from "../nodes/look.js";
import { inShades } from "../nodes/patterns.js";

export default ((tone, _pixel, { intervals }) =>
  inShades(tone, intervals, () =>
    floor(min(tone.xyz, 1).mul(intervals).add(0.5)).div(intervals),
  )) satisfies StepFunction<typeof shades>;
