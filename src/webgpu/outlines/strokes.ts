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
  min,
  mix,
  screenCoordinate,
  sqrt,
  vec2,
  vec4,
} from "three/tsl";
import type { TextureNode } from "three/webgpu";
import { outlineConstants } from "../../core/outlines/Outlines.js";
import type { Float, Vec2, Vec4 } from "../nodes/uniforms.js";
import type { OutlineUniforms } from "./edges.js";

// The TSL versions of trace.frag, rows.frag and columns.frag in shaders/outlines, which have the explanations.

const { markExtent, pinholeLength } = outlineConstants;

function advance(marks: TextureNode, pixel: Vec2, mark: Vec4, direction: Vec2): void {
  const side = direction.yx.abs();
  pixel.addAssign(direction);
  const [straight, above, below] = [0, 1, -1].map((offset) =>
    marks.load(ivec2(pixel.add(side.mul(offset)))).toVar(),
  );
  const [isStraight, isAbove] = [straight, above].map(({ z }) => z.sign().toVar());
  pixel.addAssign(side.mul(isAbove.mul(2).sub(1).mul(isStraight.oneMinus())));
  mark.assign(mix(mix(below, above, isAbove), straight, isStraight).mul(mark.z.sign()));
}

function trace(marks: TextureNode, axis: Vec2, position: Float, minLength: Float): Vec2 {
  const [ahead, behind] = [0, 1].map(() => vec2(screenCoordinate).toVar());
  const [next, previous] = [0, 1].map(() => vec4(1).toVar());
  const size = float(1).toVar();
  const sum = vec2(position, 1).toVar();
  Loop({ start: int(1), end: int(minLength.ceil()) }, () => {
    If(size.greaterThanEqual(minLength).or(next.z.add(previous.z).equal(0)), () => void Break());
    advance(marks, ahead, next, axis.yx);
    advance(marks, behind, previous, axis.yx.negate());
    size.addAssign(next.z.sign().add(previous.z.sign()));
    const positions = vec2(dot(next.xy, axis), dot(previous.xy, axis)).toVar();
    const offsets = dot(ahead.add(behind).sub(screenCoordinate.mul(2)), axis);
    sum.addAssign(
      vec2(positions.x.add(positions.y).add(offsets), 2).mul(positions.x.mul(positions.y).sign()),
    );
  });
  return vec2(position.sign().mul(clamp(sum.x.div(sum.y), 0.01, 1)), size).toVar();
}

export function traceLines(marks: TextureNode, { minLength }: OutlineUniforms): Vec4 {
  const mark = marks.load(ivec2(screenCoordinate)).toVar();
  const result = vec4(0).toVar();
  If(mark.z.greaterThan(0), () => {
    const [x, y] = [trace(marks, vec2(1, 0), mark.x, minLength), trace(marks, vec2(0, 1), mark.y, minLength)];
    const isLong = max(x.y, y.y).greaterThanEqual(mix(minLength, pinholeLength, mark.w));
    If(isLong, () => void result.assign(vec4(x.x, y.x, mark.zw)));
  });
  return result;
}

/** Visits the centre of each pixel whose marks may be within `reach` of `center`. */
function forEachNear(center: Float, reach: Float, visit: (position: Float) => void): void {
  const [start, end] = [center.sub(reach).sub(1.75), center.add(reach).sub(0.5)].map((each) =>
    int(each.ceil()).toVar(),
  );
  Loop({ start, end }, ({ i }) => visit(float(i).add(0.5).toVar()));
}

export function searchRows(marks: TextureNode, { markBias, scale, reach }: OutlineUniforms): Vec4 {
  const center = screenCoordinate.x.mul(scale).toVar();
  const result = vec4(0).toVar();
  forEachNear(center, reach, (x) => {
    const mark = marks.load(ivec2(vec2(x, screenCoordinate.y))).toVar();
    If(mark.z.greaterThan(0), () => {
      const closeness = vec2(x.add(mark.x).add(markBias.x), x)
        .sub(center)
        .abs()
        .div(reach)
        .oneMinus()
        .mul(mark.xy.sign())
        .toVar();
      If(
        max(closeness.x, closeness.y).greaterThan(max(result.x, result.y)),
        () => void result.w.assign(mark.z),
      );
      If(closeness.y.greaterThan(result.y), () => void result.z.assign(mark.y));
      result.xy.assign(max(result.xy, closeness));
    });
  });
  return result;
}

export function searchColumns(
  rows: TextureNode,
  { origin, markBias, scale, reach, softness }: OutlineUniforms,
): Vec4 {
  const column = screenCoordinate.x.sub(origin.x).toVar();
  const center = screenCoordinate.y.sub(origin.y).mul(scale).toVar();
  const ink = float(0).toVar();
  forEachNear(center, reach, (y) => {
    const row = rows.load(ivec2(vec2(column, y))).toVar();
    If(row.w.greaterThan(0), () => {
      const across = row.xy.oneMinus().mul(reach).toVar();
      const up = vec2(y, y.add(row.z).add(markBias.y)).sub(center).abs().sub(vec2(markExtent, 0)).toVar();
      const squares = across.mul(across).add(up.mul(up)).toVar();
      ink.assign(max(ink, row.w.mul(min(reach.sub(sqrt(min(squares.x, squares.y))).div(softness), 1))));
    });
  });
  return vec4(ink);
}
