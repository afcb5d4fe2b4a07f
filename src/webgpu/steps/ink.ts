import { max, vec4 } from "three/tsl";
import type { ink } from "../../core/steps/ink.js";
import type { StepFunction } from "../nodes/look.js";
import { mixEach } from "../nodes/typed.js";

export default ((tone, { white }, { ink, paper }) => {
  const lightest = paper.sub(ink.mul(white.oneMinus()));
  return vec4(max(mixEach(ink.mul(white), lightest, tone.xyz), 0), tone.w);
}) satisfies StepFunction<typeof ink>;
