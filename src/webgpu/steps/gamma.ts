import { max, pow, vec4 } from "three/tsl";
import type { gamma } from "../../core/steps/gamma.js";
import type { StepFunction } from "../nodes/look.js";

export default ((tone, _pixel, { exponent }) =>
  pow(tone.saturate(), vec4(exponent)).add(max(tone.sub(1), 0))) satisfies StepFunction<typeof gamma>;
