import { dot, exp, max } from "three/tsl";
import type { glow } from "../../core/steps/glow.js";
import type { StepFunction } from "../nodes/look.js";
import { deband } from "../nodes/pixel.js";

export default ((tone, pixel, { weights }) => {
  const halo = exp(dot(weights, pixel.blurred.zw).negate()).oneMinus().mul(pixel.white).toVar();
  const headroom = max(tone.oneMinus(), 0).toVar();
  return tone.add(headroom.mul(halo)).add(deband(pixel, headroom.mul(halo)));
}) satisfies StepFunction<typeof glow>;
