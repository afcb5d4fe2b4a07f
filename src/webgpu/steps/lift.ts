import { mix, vec4 } from "three/tsl";
import type { lift } from "../../core/steps/lift.js";
import type { StepFunction } from "../nodes/look.js";

export default ((tone, { white }, { amount }) => mix(tone, vec4(white), amount)) satisfies StepFunction<
  typeof lift
>;
