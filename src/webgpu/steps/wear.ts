import {
  clamp,
  dot,
  Fn,
  float,
  floor,
  fract,
  If,
  length,
  max,
  min,
  mix,
  normalize,
  smoothstep,
  step,
  vec2,
  vec4,
} from "three/tsl";
import { wear } from "../../core/steps/wear.js";
import type { StepFunction } from "../nodes/look.js";
import { midtones, type Pixel } from "../nodes/pixel.js";
import type { Float, Vec2, Vec4 } from "../nodes/uniforms.js";

const { dustCells, hairFraction, scratchWidth } = wear.constants;

const modulo = (number: Vec4): Vec4 => number.sub(floor(number.add(0.5).div(509)).mul(509));
const shuffle = Fn(([number]: [Vec4]): Vec4 => modulo(modulo(number.mul(number)).mul(number)), {
  number: "vec4",
  return: "vec4",
});

function addDust(mark: Float, { position, frameSize }: Pixel, seed: Vec2, density: Float): void {
  const cellsPerPixel = float(dustCells).div(min(frameSize.x, frameSize.y)).toVar();
  const onGrid = position
    .mul(frameSize.mul(cellsPerPixel.mul(0.5)))
    .add(seed.div(500))
    .add(40)
    .toVar();
  const cell = floor(onGrid).toVar();
  const row = shuffle(vec4(cell.x.add(seed.x)));
  const id = shuffle(row.add(cell.y).add(seed.y)).toVar();
  const draw = (streams: Vec4): Vec4 => shuffle(id.add(streams)).div(509).toVar();
  const kind = draw(vec4(71, 199, 331, 457));

  If(kind.x.lessThan(density), () => {
    const speck = draw(vec4(11, 137, 263, 389));
    const along = normalize(speck.zw.sub(0.5)).toVar();
    const offset = onGrid.sub(cell).sub(speck.xy.mul(0.4).add(0.3)).toVar();
    const x = dot(offset, along).toVar();
    const isHair = kind.z.lessThan(hairFraction).toVar();
    const radius = isHair.select(float(0.005), kind.y.mul(kind.y).mul(kind.y).mul(0.035).add(0.007)).toVar();
    const reach = isHair.select(kind.y.mul(0.14).add(0.08), radius.mul(kind.z).mul(1.4)).toVar();
    const toEnd = x.div(reach.add(radius)).toVar();
    const y = offset.y
      .mul(along.x)
      .sub(offset.x.mul(along.y))
      .add(speck.z.sub(0.5).mul(1.6).mul(x).mul(toEnd));

    const taper = clamp(toEnd, -1, 1).mul(0.5).add(1);
    const gap = length(vec2(max(x.abs().sub(reach), 0), y)).sub(radius.mul(taper));
    const softness = max(cellsPerPixel, 0.008).toVar();
    const presence = min(density.sub(kind.x).mul(30), 1);
    const strength = kind.w.lessThan(0.3).select(float(0.7), float(-0.85));
    mark.addAssign(strength.mul(presence).mul(smoothstep(softness.negate(), softness, gap).oneMinus()));
  });
}

function addScratches(mark: Float, { position, frameSize }: Pixel, positions: Vec4, strengths: Vec4): void {
  const width = max(min(frameSize.x, frameSize.y).mul(scratchWidth), 1);
  const distances = positions.sub(position.x).abs().mul(frameSize.x.mul(0.5).div(width)).toVar();

  If(min(min(distances.x, distances.y), min(distances.z, distances.w)).lessThan(1), () => {
    const phase = vec4(0.4, 0.7, 0.9, 1.3).mul(position.y).add(positions.mul(150)).toVar();
    const zigzag = (at: Vec4): Vec4 => fract(at).sub(0.5).abs();
    const along = smoothstep(vec4(0.1), vec4(0.45), zigzag(phase).add(zigzag(phase.mul(5.3)).mul(0.4)));
    mark.addAssign(dot(smoothstep(vec4(0), vec4(1), distances).oneMinus().mul(along), strengths));
  });
}

export default ((tone, pixel, { positions, strengths, dustSeed, dustDensity, brightnessOffset }) => {
  const mark = float(0).toVar();
  addDust(mark, pixel, dustSeed, dustDensity);
  addScratches(mark, pixel, positions, strengths);
  return mix(
    tone.add(midtones(tone).mul(brightnessOffset)),
    vec4(step(0, mark).mul(pixel.white)),
    min(mark.abs(), 1),
  );
}) satisfies StepFunction<typeof wear>;
