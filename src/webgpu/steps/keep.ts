import { dot, length, max, min, mix, smoothstep, vec2, vec4 } from "three/tsl";
import { keep } from "../../core/steps/keep.js";
import type { StepFunction } from "../nodes/look.js";
import { brightest } from "../nodes/pixel.js";

export default ((tone, pixel, { huesX, huesY, lastHue, hueEdge, saturationEdge, amount, saturation }) => {
  const { start, end, darkness } = keep.constants;
  const { color } = pixel;
  const { x: red, y: green, z: blue } = color;
  const chroma = vec2(red.sub(green.add(blue).mul(0.5)), green.sub(blue).mul(Math.sqrt(0.75))).toVar();
  const colorfulness = max(length(chroma), 1e-4).toVar();
  const nearness = huesX.mul(chroma.x).add(huesY.mul(chroma.y)).toVar();
  const nearest = max(max(dot(chroma, lastHue), nearness.x), brightest(nearness.yzw));
  const top = brightest(color).toVar();
  const purity = min(red, min(green, blue)).div(max(top, 1e-4)).oneMinus();
  const kept = amount
    .mul(smoothstep(hueEdge.x, hueEdge.y, nearest.div(colorfulness)))
    .mul(smoothstep(start, end, colorfulness.div(top.add(darkness))))
    .mul(smoothstep(saturationEdge.x, saturationEdge.y, purity));
  const amountLeft = max(saturation, kept).toVar();
  pixel.kept = vec4(mix(tone.xyz, color, amountLeft), kept.div(max(amountLeft, 1e-6))).toVar();
  return vec4(pixel.kept.xyz, tone.w);
}) satisfies StepFunction<typeof keep>;
