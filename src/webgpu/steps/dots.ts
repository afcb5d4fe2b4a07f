import {
  ceil,
  cross,
  dot,
  exp2,
  float,
  fract,
  If,
  log2,
  max,
  min,
  mix,
  sqrt,
  step,
  vec2,
  vec3,
} from "three/tsl";
import { dots } from "../../core/steps/dots.js";
import type { StepFunction } from "../nodes/look.js";
import { covered, framePixel, inShades, shadesAround } from "../nodes/patterns.js";
import { brightest, type Pixel, type Surface } from "../nodes/pixel.js";
import type { Float, Vec2, Vec3 } from "../nodes/uniforms.js";

const { shift, slant, touching, axisBias } = dots.constants;

/** `axes` has the grid position, and then its derivatives in x and in y. */
type Grid = { axes: Vec2[]; newFraction: Float };

const turned = (point: Vec2, by: Vec2): Vec2 => by.mul(point.x).add(vec2(by.y.negate(), by.x).mul(point.y));
const roots = (values: Vec3): Vec3 => sqrt(values as never) as unknown as Vec3;

function moveOnto(grid: Grid, surface: Surface, spacing: Float): void {
  const [point, dx, dy] = [surface.point, surface.dx, surface.dy].map((each) =>
    each.mul(surface.stretch).toVar(),
  );
  const facing = cross(dx, dy)
    .abs()
    .mul(vec3(...axisBias))
    .toVar();
  const isMost = step(vec3(brightest(facing)), facing).toVar();
  const axes = [point, dx, dy].map((each) => mix(each.xy, each.zz, isMost.xy as never).toVar());

  const level = log2(
    max(dot(axes[1], axes[1]).add(dot(axes[2], axes[2])).mul(spacing).mul(spacing).mul(0.5), 1e-24),
  ).toVar();
  const stage = ceil(level).toVar();
  const toGrid = turned(vec2(1, fract(stage.mul(0.5)).mul(2)), vec2(...slant))
    .mul(exp2(ceil(stage.mul(0.5)).negate()))
    .toVar();
  for (const [index, each] of axes.entries()) grid.axes[index].assign(turned(each, toGrid));
  grid.newFraction.assign(stage.sub(level).pow2().mul(0.5));
}

function gridOf(pixel: Pixel, spacing: Float, stride: Float): Grid {
  const { surface } = pixel;
  const toGrid = vec2(0.5).div(stride).toVar();
  const axes = [framePixel(pixel).add(vec2(...shift)), vec2(1, 0), vec2(0, 1)].map((each) =>
    turned(each, toGrid).toVar(),
  );
  const grid = { axes, newFraction: float(0).toVar() };
  if (surface) If(surface.exists, () => moveOnto(grid, surface, spacing));
  return grid;
}

function oneDot({ axes: [, dx, dy] }: Grid, given: Vec2, squaredRadius: Vec3): Vec3 {
  const offset = given.add(1e-5).toVar();
  const gap = max(offset.length(), 1e-6).toVar();
  const softness = max(vec2(dot(offset, dx), dot(offset, dy)).length().div(gap), 1e-3).toVar();
  const radius = roots(max(squaredRadius.sub(softness.pow2().div(12)), 0));
  return radius
    .sub(gap)
    .div(softness)
    .add(0.5)
    .saturate()
    .mul(min(squaredRadius.mul(3).div(softness.pow2()), 1));
}

export default ((tone, pixel, { intervals, spacing, stride }) =>
  inShades(tone, intervals, () => {
    const shades = shadesAround(tone, intervals);
    const grid = gridOf(pixel, spacing, stride);
    const fraction = grid.newFraction;
    const covering = float(0.5).div(fraction.oneMinus().add(sqrt(fraction.mul(fraction.mul(-3).add(2)))));
    const overlap = max(roots(shades.fraction.div(touching)).oneMinus(), 0).toVar();
    const size = shades.fraction
      .oneMinus()
      .div(Math.PI)
      .add(overlap.mul(overlap).mul(covering.sub(1 / Math.PI)))
      .toVar();

    const signed = fract(grid.axes[0].add(0.5)).sub(0.5).toVar();
    const [offset, side] = [signed.abs().toVar(), step(vec2(0), signed).mul(2).sub(1).toVar()];
    const oldSize = size.mul(fraction.oneMinus()).toVar();
    const isAlongY = step(offset.x, offset.y).toVar();
    const beside = offset.sub(vec2(isAlongY.oneMinus(), isAlongY));
    let ink = oneDot(grid, signed, oldSize).add(oneDot(grid, side.mul(beside), oldSize));
    if (pixel.surface) ink = ink.add(oneDot(grid, side.mul(offset.sub(0.5)), size.mul(fraction)));
    return covered(shades, min(ink.oneMinus(), shades.fraction.mul(200)));
  })) satisfies StepFunction<typeof dots>;
