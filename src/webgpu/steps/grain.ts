import { float, max, vec4 } from "three/tsl";
import type { grain } from "../../core/steps/grain.js";
import type { StepFunction } from "../nodes/look.js";
import { midtones } from "../nodes/pixel.js";

export default ((tone, { position }, { axes, origin, amount }, noise) => {
  const uv = origin.add(axes.xy.mul(position.x)).add(axes.zw.mul(position.y));
  const density = noise.sample(uv).level(float(0)).x.sub(0.5);
  return vec4(max(tone.xyz.add(amount.mul(density).mul(midtones(tone).w)), 0), tone.w);
}) satisfies StepFunction<typeof grain>;
