import { ceil, dot, exp2, floor, fract, If, log2, max, min, smoothstep, sqrt, vec2, vec3 } from "three/tsl";
import { lines } from "../../core/steps/lines.js";
import type { StepFunction } from "../nodes/look.js";
import { covered, framePixel, inShades, shadesAround } from "../nodes/patterns.js";
import type { Pixel, Surface } from "../nodes/pixel.js";
import type { Float, Vec2, Vec3 } from "../nodes/uniforms.js";

const { first, second, firstOnFrame, secondOnFrame, crossing } = lines.constants;

function stripes(position: Float, footprint: Float, givenWidth: Vec3): Vec3 {
  const width = givenWidth.toVar();
  const start = width.sub(footprint).mul(0.5).add(fract(position)).toVar();
  const end = start.add(footprint).toVar();
  return floor(end)
    .sub(floor(start))
    .mul(width)
    .add(min(fract(end), width))
    .sub(min(fract(start), width))
    .div(footprint);
}

function cuts({ point, dx, dy }: Surface, normal: Vec3, spacing: Float, ink: Vec3): Vec3 {
  const perPixel = max(vec2(dot(dx, normal), dot(dy, normal)).length(), 1e-12).toVar();
  const level = log2(perPixel.mul(spacing)).add(0.35).toVar();
  const scale = exp2(ceil(level).negate()).toVar();
  const newFraction = smoothstep(0.25, 0.75, ceil(level).sub(level)).mul(0.5).toVar();
  const [position, footprint] = [dot(point, normal), perPixel].map((each) => each.mul(scale).toVar());
  return stripes(position, footprint, ink.mul(newFraction.oneMinus())).add(
    stripes(position.add(0.5), footprint, ink.mul(newFraction)),
  );
}

function lineSet(pixel: Pixel, normal: Vec3, across: Vec2, spacing: Float, paper: Vec3): Vec3 {
  const { surface } = pixel;
  const ink = paper.oneMinus().toVar();
  const drawOnFrame = () =>
    void ink.assign(stripes(dot(framePixel(pixel), across).div(spacing), spacing.reciprocal(), ink.mul(1)));
  if (surface)
    If(surface.exists, () => void ink.assign(cuts(surface, normal, spacing, ink))).Else(drawOnFrame);
  else drawOnFrame();
  return ink.oneMinus();
}

export default ((tone, pixel, { intervals, spacing }) =>
  inShades(tone, intervals, () => {
    const shades = shadesAround(tone, intervals);
    const crossed = min(sqrt(shades.fraction.div(crossing) as never) as unknown as Vec3, 1).toVar();
    const paper = lineSet(
      pixel,
      vec3(...first),
      vec2(...firstOnFrame),
      spacing,
      max(shades.fraction, crossed.mul(crossing)),
    );
    return covered(
      shades,
      paper.mul(lineSet(pixel, vec3(...second), vec2(...secondOnFrame), spacing, crossed)),
    );
  })) satisfies StepFunction<typeof lines>;
