import { clamp, dot, vec4 } from "three/tsl";
import type { channels } from "../../core/steps/formula.js";
import type { StepFunction } from "../nodes/look.js";
import { ceiling } from "../nodes/pixel.js";

export default ((tone, { color }, { weights }) =>
  vec4(clamp(tone.w.add(dot(color, weights)), 0, ceiling(color)))) satisfies StepFunction<typeof channels>;
