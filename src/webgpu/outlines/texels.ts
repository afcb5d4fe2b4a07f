import { dot, mix, step, vec2, vec3, vec4 } from "three/tsl";
import type { Node } from "three/webgpu";
import { outlineConstants, type outlineLayout } from "../../core/outlines/layouts.js";
import type { Float, StructOf, Vec2, Vec3, Vec4 } from "../nodes/uniforms.js";

// The TSL version of shaders/outlines/texels.glsl, which has the explanations.

export type OutlineUniforms = StructOf<typeof outlineLayout>;

const { blockSide, normalSteps } = outlineConstants;

export interface Point {
  normal: Vec3;
  part: Float;
  strength: Float;
}

const fold = (point: Vec2): Vec2 =>
  point.yx
    .abs()
    .oneMinus()
    .mul(step(vec2(0), point).mul(2).sub(1));

export function packPoint(
  { normal, part, strength }: Point,
  { strengthLevels: levels }: OutlineUniforms,
): Vec4 {
  const onOctahedron = normal.div(dot(normal.abs(), vec3(1))).toVar();
  const onSquare = mix(fold(onOctahedron.xy), onOctahedron.xy, step(0, onOctahedron.z));
  const code = part
    .mul(levels)
    .add(strength.mul(levels.sub(1)).round())
    .toVar();
  const high = code.div(256).floor().toVar();
  return vec4(onSquare.add(1).mul(normalSteps / 2), high, code.sub(high.mul(256))).div(255);
}

export function unpackPoint(texel: Vec4, { strengthLevels: levels }: OutlineUniforms): Point {
  const onSquare = texel.xy
    .mul(510 / normalSteps)
    .sub(1)
    .toVar();
  const z = onSquare.x.abs().add(onSquare.y.abs()).oneMinus().toVar();
  const code = texel.z.mul(256).add(texel.w).mul(255).round().toVar();
  const part = code.div(levels).floor().toVar();
  return {
    normal: vec3(mix(fold(onSquare), onSquare, step(0, z)), z)
      .normalize()
      .toVar(),
    part,
    strength: code.sub(part.mul(levels)).div(levels.sub(1)).toVar(),
  };
}

export function areAlike(first: Vec4, second: Vec4, { smoothNormals }: OutlineUniforms): Node<"bool"> {
  const change = first.sub(second).toVar();
  return dot(change.zw, change.zw).equal(0).and(dot(change.xy, change.xy).lessThan(smoothNormals));
}

export interface Edges {
  positions: Vec2;
  strength: Float;
  weight: Float;
}

export const packEdges = ({ positions, strength, weight }: Edges): Vec4 => vec4(positions, strength, weight);
export const unpackEdges = (texel: Vec4): Edges => ({
  positions: texel.xy,
  strength: texel.z,
  weight: texel.w,
});

export interface Sample {
  offset: Vec2;
  strength: Float;
  weight: Float;
}

export const radiusOf = (weight: Float, { radii }: OutlineUniforms): Float => mix(radii.x, radii.y, weight);

export function packSample({ offset, strength, weight }: Sample, { reach }: OutlineUniforms): Vec4 {
  return vec4(
    offset.x
      .div(reach.add(1))
      .add(1)
      .mul(127 / 255),
    offset.y,
    strength,
    weight,
  );
}

export function unpackSample(texel: Vec4, { reach }: OutlineUniforms): Sample {
  return {
    offset: vec2(
      texel.x
        .mul(255 / 127)
        .sub(1)
        .mul(reach.add(1)),
      texel.y,
    ).toVar(),
    strength: texel.z,
    weight: texel.w,
  };
}

export function packDistance(depth: Float, strength: Float, { padding }: OutlineUniforms): Vec4 {
  return vec4(depth.div(padding).mul(0.5).add(0.5), strength, 0, 1);
}

export const unpackInk = (texel: Vec4, sharpness: Float): Float =>
  texel.x.sub(0.5).mul(sharpness).add(0.5).saturate().mul(texel.y);

export function packBlock(position: Vec2, weight: Float, hasSample: Float): Vec4 {
  return vec4(position.div(2 * blockSide).add(0.25), hasSample.mul(weight.mul(0.5).add(0.5)), 1);
}
