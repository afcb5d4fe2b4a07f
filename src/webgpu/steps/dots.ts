import { cross, dot, exp2, float, If, log2, max, min, sqrt, step, vec2, vec3 } from "three/tsl";
import { dots } from "../../core/steps/dots.js";
import type { StepFunction } from "../nodes/look.js";
import { covered, framePixel, inShades, shadesAround } from "../nodes/patterns.js";
import type { Surface } from "../nodes/pixel.js";
import { brightest } from "../nodes/pixel.js";
import { mixEach, sqrtEach } from "../nodes/typed.js";
import type { Float, Vec2, Vec3 } from "../nodes/uniforms.js";

const { shift, slant, touching, axisBias, minRowSpacing, r2 } = dots.constants;

/** `axes` has the grid position, and then its derivatives in x and in y. */
type Grid = { axes: Vec2[]; newFraction: Float };

const rotate = (point: Vec2, by: Vec2): Vec2 => by.mul(point.x).add(vec2(by.y.negate(), by.x).mul(point.y));

function moveOnto(grid: Grid, surface: Surface, spacing: Float, turn: Vec2): void {
  const [point, dx, dy] = [surface.point, surface.dx, surface.dy].map((each) => {
    const stretched = each.mul(surface.stretch).toVar();
    return vec3(rotate(stretched.xy, turn), stretched.z).toVar();
  });
  const facing = cross(dx, dy)
    .abs()
    .mul(vec3(...axisBias))
    .toVar();
  const area = brightest(facing).toVar();
  const isMost = step(vec3(area), facing).toVar();
  const axes = [point, dx, dy].map((each) => mixEach(each.xy, each.zz, isMost.xy).toVar());

  const footprint = max(dot(axes[1], axes[1]).add(dot(axes[2], axes[2])), 1e-18).toVar();
  const side = spacing
    .mul(spacing)
    .mul(min(footprint.mul(0.5), area.div(footprint).mul(area).mul(4)))
    .toVar();
  const variation = dot(grid.axes[0].add(0.5).floor(), vec2(...r2)).fract();
  If(side.greaterThanEqual(footprint.mul(minRowSpacing ** 2).mul(variation.mul(1.5).add(1))), () => {
    const level = log2(side).toVar();
    const stage = level.ceil().toVar();
    const toGrid = rotate(vec2(1, stage.mul(0.5).fract().mul(2)), vec2(...slant))
      .mul(exp2(stage.mul(0.5).ceil().negate()))
      .toVar();
    for (const [index, each] of axes.entries()) grid.axes[index].assign(rotate(each, toGrid));
    grid.newFraction.assign(stage.sub(level).pow2().mul(0.5));
  });
}

function oneDot({ axes: [, dx, dy] }: Grid, given: Vec2, softness: Float, squaredRadius: Vec3): Vec3 {
  const offset = given.add(1e-5).toVar();
  const gap = max(offset.length(), 1e-6).toVar();
  const edge = max(vec2(dot(offset, dx), dot(offset, dy)).length().mul(softness).div(gap), 1e-5).toVar();
  const radius = sqrtEach(max(squaredRadius.sub(edge.pow2().div(12)), 0));
  return radius
    .sub(gap)
    .div(edge)
    .add(0.5)
    .saturate()
    .mul(min(squaredRadius.mul(3).div(edge.pow2()), 1));
}

export default ((tone, pixel, { intervals, spacing, softness, turn, frameToGrid }) =>
  inShades(tone, intervals, () => {
    const shades = shadesAround(tone, intervals);
    const { surface } = pixel;
    const axes = [framePixel(pixel).add(vec2(...shift)), vec2(1, 0), vec2(0, 1)].map((each) =>
      rotate(each, frameToGrid).toVar(),
    );
    const fraction = float(0).toVar();
    const grid = { axes, newFraction: fraction };
    if (surface) If(surface.exists, () => moveOnto(grid, surface, spacing, turn));

    const covering = float(0.5).div(fraction.oneMinus().add(sqrt(fraction.mul(fraction.mul(-3).add(2)))));
    const overlap = max(sqrtEach(shades.fraction.div(touching)).oneMinus(), 0).toVar();
    const size = shades.fraction
      .oneMinus()
      .div(Math.PI)
      .add(overlap.mul(overlap).mul(covering.sub(1 / Math.PI)))
      .toVar();

    const offset = axes[0].add(0.5).fract().sub(0.5).toVar();
    const side = step(vec2(0), offset).mul(2).sub(1).toVar();
    const isAlongY = step(offset.x.abs(), offset.y.abs()).toVar();
    const beside = offset.sub(side.mul(vec2(isAlongY.oneMinus(), isAlongY)));
    const oldSize = size.mul(fraction.oneMinus()).toVar();
    let ink = oneDot(grid, offset, softness, oldSize).add(oneDot(grid, beside, softness, oldSize));
    if (surface) ink = ink.add(oneDot(grid, offset.sub(side.mul(0.5)), softness, size.mul(fraction)));
    return covered(shades, min(ink.oneMinus(), shades.fraction.mul(200).div(softness)));
  })) satisfies StepFunction<typeof dots>;
