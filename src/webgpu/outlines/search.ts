import { dot, float, If, int, ivec2, Loop, max, min, vec2, vec4, viewportUV } from "three/tsl";
import type { TextureNode } from "three/webgpu";
import { outlineConstants } from "../../core/outlines/layouts.js";
import { sizeOf } from "../nodes/typed.js";
import type { Float, Vec2, Vec4 } from "../nodes/uniforms.js";
import type { OutlineUniforms } from "./texels.js";
import { packDistance, packSample, radiusOf, unpackEdges, unpackSample } from "./texels.js";

// The TSL versions of search.glsl, rows.frag and columns.frag in shaders/outlines, which have the explanations.

const { chunkLength, maxJoin } = outlineConstants;

/** If any texel within reach along an axis has an edge sample, calls `search` with a function that visits them all. */
function ifNearLine(
  source: TextureNode,
  toUV: Vec4,
  axis: Vec2,
  { searchStart, reach, texelSize }: OutlineUniforms,
  search: (forEach: (visit: (texel: Vec4, offset: Float) => void) => void) => void,
): void {
  const uv = viewportUV.mul(toUV.xy).add(toUV.zw).toVar();
  const texelStep = axis.mul(texelSize).toVar();
  const length = reach.sub(searchStart).ceil().toVar();
  const sum = vec4(0).toVar();
  Loop({ start: int(0), end: int(length.div(chunkLength).ceil()) }, ({ i }) => {
    const start = uv.add(texelStep.mul(float(i).mul(chunkLength))).toVar();
    for (let offset = 0; offset < chunkLength; offset += 2)
      sum.addAssign(source.sample(start.add(texelStep.mul(offset))).level(float(0)));
  });
  If(unpackEdges(sum).strength.greaterThan(0), () => {
    const first = uv.sub(texelStep.mul(0.5)).mul(sizeOf(source)).toVar();
    search((visit) =>
      Loop({ start: int(0), end: int(length) }, ({ i }) =>
        visit(source.load(ivec2(first.add(axis.mul(float(i))))).toVar(), searchStart.add(float(i))),
      ),
    );
  });
}

export function searchRows(source: TextureNode, uniforms: OutlineUniforms): Vec4 {
  const { toRowsUV, reach, radii, bias } = uniforms;
  const result = vec4(0).toVar();
  ifNearLine(source, toRowsUV, vec2(1, 0), uniforms, (forEach) => {
    const least = reach.mul(reach).sub(radii.y.mul(radii.y)).toVar();
    forEach((texel, x) => {
      const { positions, strength, weight } = unpackEdges(texel);
      const offsets = vec2(positions.x, 0).add(x.add(bias.x)).toVar();
      const squares = offsets.mul(offsets).add(positions.sign().oneMinus().mul(1e9)).toVar();
      const power = min(squares.x, squares.y).sub(radiusOf(weight, uniforms).pow2()).toVar();
      If(power.lessThan(least), () => {
        least.assign(power);
        const offset = squares.x
          .lessThan(squares.y)
          .select(vec2(offsets.x, 0), vec2(offsets.y, positions.y))
          .toVar();
        result.assign(packSample({ offset, strength, weight }, uniforms));
      });
    });
  });
  return result;
}

function distanceTo(start: Vec2, end: Vec2): Float {
  const along = end.sub(start).toVar();
  return start
    .add(
      along.mul(
        dot(start, along)
          .negate()
          .div(max(dot(along, along), 1e-6))
          .saturate(),
      ),
    )
    .length();
}

export function searchColumns(source: TextureNode, uniforms: OutlineUniforms): Vec4 {
  const { toColumnsUV, bias, minRadius, padding } = uniforms;
  const result = vec4(0).toVar();
  ifNearLine(source, toColumnsUV, vec2(0, 1), uniforms, (forEach) => {
    const lastOffset = vec2(0).toVar();
    const lastStrength = float(0).toVar();
    const mostInk = float(0).toVar();
    forEach((texel, y) => {
      const found = unpackSample(texel, uniforms);
      found.offset.y.addAssign(y.add(bias.y));
      If(found.strength.greaterThan(0), () => {
        const isJoined = lastStrength
          .greaterThan(0)
          .and(found.offset.x.sub(lastOffset.x).abs().lessThan(maxJoin));
        const radius = radiusOf(found.weight, uniforms).toVar();
        const drawn = max(radius, minRadius).toVar();
        const depth = drawn
          .sub(distanceTo(isJoined.select(lastOffset, found.offset).toVar(), found.offset))
          .toVar();
        const strength = found.strength.mul(radius).div(drawn).toVar();
        const ink = strength.mul(min(depth.add(padding), padding.mul(2))).toVar();
        If(ink.greaterThan(mostInk), () => {
          mostInk.assign(ink);
          result.assign(packDistance(depth, strength, uniforms));
        });
      });
      lastOffset.assign(found.offset);
      lastStrength.assign(found.strength);
    });
  });
  return result;
}
