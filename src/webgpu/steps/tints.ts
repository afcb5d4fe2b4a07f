import { dot, If, max, min, mix, vec3, vec4 } from "three/tsl";
import { rec601 } from "../../core/formulas/formulas.js";
import type { tints } from "../../core/steps/tints.js";
import type { StepFunction } from "../nodes/look.js";
import { brightest, ceiling } from "../nodes/pixel.js";

export default ((tone, _pixel, { shadow, highlight, preserveLuminance }) => {
  const tinted = tone.xyz.mul(mix(shadow, highlight, min(tone.w, 1))).toVar();
  If(preserveLuminance.notEqual(0), () => {
    const grey = dot(tone.xyz, vec3(...rec601)).toVar();
    const chroma = tinted.sub(dot(tinted, vec3(...rec601))).toVar();
    const headroom = ceiling(tone.xyz)
      .sub(grey)
      .div(max(brightest(chroma), 1e-4));
    tinted.assign(mix(tinted, chroma.mul(min(headroom, 1)).add(grey), preserveLuminance));
  });
  return vec4(tinted, tone.w);
}) satisfies StepFunction<typeof tints>;
