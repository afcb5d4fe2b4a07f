import {
  Break,
  clamp,
  dot,
  float,
  If,
  int,
  ivec2,
  Loop,
  max,
  mix,
  screenCoordinate,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { TextureNode } from "three/webgpu";
import { outlineConstants } from "../../core/outlines/layouts.js";
import type { Float, Vec2, Vec3, Vec4 } from "../nodes/uniforms.js";
import type { OutlineUniforms } from "./texels.js";
import { packEdges, unpackEdges } from "./texels.js";

// The TSL version of shaders/outlines/trace.frag, which has the explanations.

const { minPosition, pinholeLength, keptWeight } = outlineConstants;

function advance(source: TextureNode, texel: Vec2, found: Vec4, direction: Vec2): void {
  const side = direction.yx.abs();
  texel.addAssign(direction);
  const [straight, above, below] = [0, 1, -1].map((offset) =>
    source.load(ivec2(texel.add(side.mul(offset)))).toVar(),
  );
  const [isStraight, isAbove] = [straight, above].map((each) => unpackEdges(each).strength.sign().toVar());
  texel.addAssign(side.mul(isAbove.mul(2).sub(1).mul(isStraight.oneMinus())));
  found.assign(mix(mix(below, above, isAbove), straight, isStraight).mul(unpackEdges(found).strength.sign()));
}

function trace(source: TextureNode, axis: Vec2, own: Vec4, minLength: Float): Vec3 {
  const [ahead, behind] = [0, 1].map(() => vec2(screenCoordinate).toVar());
  const ends = [0, 1].map(() => vec4(own).toVar());
  const [next, previous] = ends.map(unpackEdges);
  const size = float(1).toVar();
  const weights = float(unpackEdges(own).weight).toVar();
  const position = dot(unpackEdges(own).positions, axis).toVar();
  const sum = vec2(position, 1).toVar();
  Loop({ start: int(1), end: int(minLength.ceil()) }, () => {
    If(
      size.greaterThanEqual(minLength).or(next.strength.add(previous.strength).equal(0)),
      () => void Break(),
    );
    advance(source, ahead, ends[0], axis.yx);
    advance(source, behind, ends[1], axis.yx.negate());
    size.addAssign(next.strength.sign().add(previous.strength.sign()));
    weights.addAssign(next.weight.add(previous.weight));
    const positions = vec2(dot(next.positions, axis), dot(previous.positions, axis)).toVar();
    const offsets = dot(ahead.add(behind).sub(screenCoordinate.mul(2)), axis);
    sum.addAssign(
      vec2(positions.x.add(positions.y).add(offsets), 2).mul(positions.x.mul(positions.y).sign()),
    );
  });
  return vec3(position.sign().mul(clamp(sum.x.div(sum.y), minPosition, 1)), size, weights.div(size)).toVar();
}

export function traceLines(source: TextureNode, { minLength }: OutlineUniforms): Vec4 {
  const own = source.load(ivec2(screenCoordinate)).toVar();
  const [x, y] = [vec2(1, 0), vec2(0, 1)].map((axis) => trace(source, axis, own, minLength));
  const weight = x.y.add(x.x.sign()).greaterThan(y.y.add(y.x.sign())).select(x.z, y.z).toVar();
  const isLong = max(x.y, y.y).greaterThanEqual(
    weight.greaterThan(keptWeight).select(float(pinholeLength), minLength),
  );
  return packEdges({ positions: vec2(x.x, y.x), strength: unpackEdges(own).strength, weight }).mul(
    float(isLong),
  );
}
