import { clamp } from "three/tsl";
import type { levels } from "../../core/steps/levels.js";
import type { StepFunction } from "../nodes/look.js";

export default ((tone, _pixel, { blackPoint, slope, limit }) =>
  clamp(tone.sub(blackPoint).mul(slope), 0, limit)) satisfies StepFunction<typeof levels>;
