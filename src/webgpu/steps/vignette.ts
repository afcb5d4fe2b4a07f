import { dot, mix, smoothstep } from "three/tsl";
import { vignette } from "../../core/steps/vignette.js";
import type { Twin } from "../nodes/look.js";

export default ((tone, pixel, { corner, center, falloff, amount }) => {
  const { start, end } = vignette.constants;
  const offset = pixel.position.sub(center).toVar();
  const shade = amount.mul(smoothstep(start, end, falloff.mul(dot(offset, offset))));
  return mix(tone, corner.mul(pixel.white), shade);
}) satisfies Twin<typeof vignette>;
