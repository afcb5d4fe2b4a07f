import { float, floor, step, vec3 } from "three/tsl";
import type { dither } from "../../core/steps/dither.js";
import type { StepFunction } from "../nodes/look.js";
import { framePixel, inShades, shadesAround } from "../nodes/patterns.js";

export default ((tone, pixel, { intervals, cellsPerPixel, texelSize }, thresholds) =>
  inShades(tone, intervals, () => {
    const uv = floor(framePixel(pixel).mul(cellsPerPixel)).add(0.5).mul(texelSize).fract();
    const threshold = thresholds
      .sample(uv)
      .level(float(0))
      .x.saturate()
      .mul(255 / 256)
      .add(0.5 / 256);
    const { darker, fraction } = shadesAround(tone, intervals);
    return darker.add(step(vec3(threshold), fraction).div(intervals));
  })) satisfies StepFunction<typeof dither>;
