import { dot, min, smoothstep } from "three/tsl";
import { vignette } from "../../core/steps/vignette.js";
import type { StepFunction } from "../nodes/look.js";
import { deband } from "../nodes/pixel.js";

export default ((tone, pixel, { corner, center, falloff, amount }) => {
  const { start, end } = vignette.constants;
  const offset = pixel.position.sub(center).toVar();
  const ramp = smoothstep(start, end, falloff.mul(dot(offset, offset))).toVar();
  const change = corner.mul(pixel.white).sub(tone).mul(amount).toVar();
  return tone.add(change.mul(ramp)).add(deband(pixel, change.abs().mul(min(ramp, ramp.oneMinus()))));
}) satisfies StepFunction<typeof vignette>;
