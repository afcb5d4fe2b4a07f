import { vec4 } from "three/tsl";
import type { outlineColor } from "../../core/steps/outline.js";
import type { StepFunction } from "../nodes/look.js";
import { blend } from "../nodes/pixel.js";
export default ((tone, { line }, { color }) =>
  vec4(blend(tone.xyz, color.xyz, color.w.mul(line)), tone.w)) satisfies StepFunction<typeof outlineColor>;
