import { float, floor } from "three/tsl";
import { noise } from "../../core/steps/noise.js";
import type { Twin } from "../nodes/look.js";
import { dithered, inShades, onFrame } from "../nodes/shades.js";

export default ((tone, pixel, { gaps, cellSize }, thresholds) =>
  inShades(tone, gaps, () => {
    const uv = floor(onFrame(pixel).div(cellSize)).add(0.5).div(noise.constants.size);
    return dithered(tone, gaps, thresholds.sample(uv).level(float(0)).x.mul(255).add(0.5).div(256));
  })) satisfies Twin<typeof noise>;
