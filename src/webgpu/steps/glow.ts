import { dot, exp, max } from "three/tsl";
import type { glow } from "../../core/steps/glow.js";
import type { Twin } from "../nodes/look.js";
import { deband } from "../nodes/pixel.js";

export default ((tone, pixel, { weights }) => {
  const halo = exp(dot(weights, pixel.blurred.zw).negate()).oneMinus().mul(pixel.white).toVar();
  const room = max(tone.oneMinus(), 0).toVar();
  return tone.add(room.mul(halo)).add(deband(pixel, halo.mul(room.w)));
}) satisfies Twin<typeof glow>;
