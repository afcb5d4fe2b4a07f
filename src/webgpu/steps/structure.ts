import { max } from "three/tsl";
import { structure } from "../../core/steps/structure.js";
import type { StepFunction } from "../nodes/look.js";
import { midtones } from "../nodes/pixel.js";

export default ((tone, { blurred }, { amount }) => {
  const edge = blurred.y.sub(blurred.x.mul(blurred.x)).div(structure.constants.edgeVariance).toVar();
  const detail = tone.w.sub(0.5).sub(blurred.x).div(edge.mul(edge).add(1));
  return max(tone.add(amount.mul(4).mul(detail).mul(midtones(tone).w)), 0);
}) satisfies StepFunction<typeof structure>;
