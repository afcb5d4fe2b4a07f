import { max, min, smoothstep, step, vec4 } from "three/tsl";
import { keepHue } from "../../core/steps/keep.js";
import type { StepFunction } from "../nodes/look.js";
import { blend, brightest, ceiling } from "../nodes/pixel.js";

export default ((tone, { kept }, { chromaEdge }) => {
  const before = brightest(kept.xyz).toVar();
  const after = min(brightest(tone.xyz), ceiling(kept.xyz));
  const chroma = before.sub(min(kept.x, min(kept.y, kept.z))).toVar();
  const isKept = max(kept.w, smoothstep(chromaEdge.x, chromaEdge.y, chroma));
  const weight = isKept
    .mul(step(1e-4, chroma))
    .mul(min(before.div(keepHue.constants.darkest), 1))
    .toVar();
  return vec4(blend(tone.xyz, kept.xyz.mul(after.div(max(before, 1e-6))), weight), tone.w);
}) satisfies StepFunction<typeof keepHue>;
