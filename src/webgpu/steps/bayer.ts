import { floor, fract } from "three/tsl";
import type { bayer } from "../../core/steps/bayer.js";
import type { Twin } from "../nodes/look.js";
import { dithered, inShades, onFrame } from "../nodes/shades.js";
import type { Float, Vec2 } from "../nodes/uniforms.js";

function digit(cell: Vec2): Float {
  const halves = fract(floor(cell).mul(0.5)).toVar();
  return halves.x.sub(halves.y).abs().add(halves.y.mul(0.5));
}

export default ((tone, pixel, { gaps, cellSize }) =>
  inShades(tone, gaps, () => {
    const cell = onFrame(pixel).div(cellSize).toVar();
    const threshold = digit(cell)
      .add(digit(cell.div(2)).div(4))
      .add(digit(cell.div(4)).div(16));
    return dithered(tone, gaps, threshold.add(1 / 128));
  })) satisfies Twin<typeof bayer>;
