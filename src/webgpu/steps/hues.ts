import { dot, min, vec4 } from "three/tsl";
import type { hues } from "../../core/steps/formula.js";
import type { StepFunction } from "../nodes/look.js";

export default ((tone, { color }, { weights }) => {
  const pairs = min(color, color.yzx).toVar();
  return tone.add(dot(vec4(pairs, min(pairs.x, pairs.y)), weights));
}) satisfies StepFunction<typeof hues>;
