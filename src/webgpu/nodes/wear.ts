import {
  clamp,
  dot,
  Fn,
  float,
  floor,
  fract,
  length,
  max,
  min,
  normalize,
  smoothstep,
  vec2,
  vec4,
} from "three/tsl";
import { lookConstants } from "../../core/look/constants.js";
import type { LookUniforms } from "../../core/look/Look.js";
import type { Float, Struct, Vec2, Vec4 } from "./uniforms.js";

// The twins of shaders/wear.glsl, which explains them.

const modulo = (number: Vec4): Vec4 => number.sub(floor(number.add(0.5).div(509)).mul(509));

const shuffle = /* @__PURE__ */ Fn(
  ([number]: [Vec4]): Vec4 => modulo(modulo(number.mul(number)).mul(number)),
  {
    number: "vec4",
    return: "vec4",
  },
);

export function dust(look: Struct<LookUniforms>, pixel: Vec2): Float {
  const { dustCells, dustDensity, hairShare } = lookConstants;
  const cellsPerPixel = float(dustCells).div(min(look.frameSize.x, look.frameSize.y)).toVar();
  const onGrid = pixel.mul(cellsPerPixel).add(look.dustSeed.div(500)).add(40).toVar();
  const cell = floor(onGrid).toVar();
  const id = shuffle(
    shuffle(vec4(cell.x.add(look.dustSeed.x)))
      .add(cell.y)
      .add(look.dustSeed.y),
  ).toVar();
  const place = shuffle(id.add(vec4(11, 137, 263, 389)))
    .div(509)
    .toVar();
  const kind = shuffle(id.add(vec4(71, 199, 331, 457)))
    .div(509)
    .toVar();

  const along = normalize(place.zw.sub(0.5)).toVar();
  const offset = onGrid.sub(cell).sub(place.xy.mul(0.4).add(0.3)).toVar();
  const x = dot(offset, along).toVar();
  const isHair = kind.z.lessThan(hairShare).toVar();
  const radius = isHair.select(float(0.005), kind.y.mul(kind.y).mul(kind.y).mul(0.035).add(0.007)).toVar();
  const reach = isHair.select(kind.y.mul(0.14).add(0.08), radius.mul(kind.z).mul(1.4)).toVar();
  const toEnd = x.div(reach.add(radius)).toVar();
  const y = offset.y.mul(along.x).sub(offset.x.mul(along.y)).add(place.z.sub(0.5).mul(1.6).mul(x).mul(toEnd));

  const gap = length(vec2(max(x.abs().sub(reach), 0), y)).sub(
    radius.mul(clamp(toEnd, -1, 1).mul(0.5).add(1)),
  );
  const softness = max(cellsPerPixel, 0.008).toVar();
  const presence = look.dust.mul(dustDensity).sub(kind.x).mul(30).saturate();
  const strength = kind.w.lessThan(0.3).select(float(0.7), float(-0.85));
  return strength.mul(presence).mul(smoothstep(softness.negate(), softness, gap).oneMinus());
}

export function scratches(look: Struct<LookUniforms>, position: Vec2): Float {
  const width = min(look.frameSize.x, look.frameSize.y).mul(lookConstants.scratchWidth);
  const gaps = look.scratchPositions.sub(position.x).abs().mul(0.5).mul(look.frameSize.x);
  const across = smoothstep(vec4(0), vec4(max(width, 1)), gaps).oneMinus();
  const phase = vec4(0.4, 0.7, 0.9, 1.3).mul(position.y).add(look.scratchPositions.mul(150)).toVar();
  const wave = fract(phase)
    .sub(0.5)
    .abs()
    .add(fract(phase.mul(5.3)).sub(0.5).abs().mul(0.4));
  return dot(across.mul(smoothstep(vec4(0.1), vec4(0.45), wave)), look.scratchStrengths);
}
