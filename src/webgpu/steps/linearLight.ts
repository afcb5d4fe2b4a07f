import { dot, If, max, min, vec2, vec3 } from "three/tsl";
import type { linearLight } from "../../core/steps/formula.js";
import type { StepFunction } from "../nodes/look.js";
import { ceiling, toLinear, toSRGB } from "../nodes/pixel.js";

export default ((tone, { color }, { first, second }) => {
  If(first.w.notEqual(0), () => {
    const light = toLinear(color).toVar();
    const greys = toSRGB(max(vec3(dot(light, first.xyz), dot(light, second.xyz), 0), 0)).xy;
    tone.addAssign(dot(min(greys, ceiling(color)), vec2(first.w, second.w)));
  });
  return tone;
}) satisfies StepFunction<typeof linearLight>;
