import { min } from "three/tsl";
import type { contrast } from "../../core/steps/contrast.js";
import type { StepFunction } from "../nodes/look.js";
import { inverseSqrtEach } from "../nodes/typed.js";

export default ((tone, _pixel, { slope, bend }) => {
  const centered = tone.sub(0.5).toVar();
  const flattening = inverseSqrtEach(min(centered.mul(centered), 0.25).mul(bend).add(1));
  return centered.mul(slope).mul(flattening).add(0.5);
}) satisfies StepFunction<typeof contrast>;
