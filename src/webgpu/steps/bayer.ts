import { floor, fract } from "three/tsl";
import type { bayer } from "../../core/steps/bayer.js";
import type { StepFunction } from "../nodes/look.js";
import { dithered, inShades, onFrame } from "../nodes/patterns.js";
import type { Float, Vec2 } from "../nodes/uniforms.js";

function digit(cell: Vec2): Float {
  const halves = fract(floor(cell).mul(0.5)).toVar();
  return halves.x.sub(halves.y).abs().add(halves.y.mul(0.5));
}

export default ((tone, pixel, { intervals, cellSize }) =>
  inShades(tone, intervals, () => {
    const cell = onFrame(pixel).div(cellSize).toVar();
    const threshold = digit(cell)
      .add(digit(cell.div(2)).div(4))
      .add(digit(cell.div(4)).div(16));
    return dithered(tone, intervals, threshold.add(1 / 128));
  })) satisfies StepFunction<typeof bayer>;
