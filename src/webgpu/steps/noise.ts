import { float, floor } from "three/tsl";
import { noise } from "../../core/steps/noise.js";
import type { StepFunction } from "../nodes/look.js";
import { dithered, inShades, onFrame } from "../nodes/patterns.js";

export default ((tone, pixel, { intervals, cellSize }, thresholds) =>
  inShades(tone, intervals, () => {
    const uv = floor(onFrame(pixel).div(cellSize)).add(0.5).div(noise.constants.size);
    return dithered(tone, intervals, thresholds.sample(uv).level(float(0)).x.mul(255).add(0.5).div(256));
  })) satisfies StepFunction<typeof noise>;
