import { dot, exp, max } from "three/tsl";
import type { glow } from "../../core/steps/glow.js";
import type { Twin } from "../nodes/look.js";

export default ((tone, { white, blurred }, { weights }) => {
  const halo = exp(dot(weights, blurred.zw).negate()).oneMinus().mul(white);
  return tone.add(max(tone.oneMinus(), 0).mul(halo));
}) satisfies Twin<typeof glow>;
