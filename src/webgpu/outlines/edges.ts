import {
  clamp,
  dot,
  exp,
  exp2,
  float,
  If,
  ivec2,
  max,
  min,
  mix,
  screenCoordinate,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { TextureNode } from "three/webgpu";
import type { outlineLayout } from "../../core/outlines/Outlines.js";
import { outlineConstants } from "../../core/outlines/Outlines.js";
import { brightest } from "../nodes/pixel.js";
import type { Float, StructOf, Vec2, Vec3, Vec4 } from "../nodes/uniforms.js";

// The TSL version of shaders/outlines/edges.frag, which has the explanations.

export type OutlineUniforms = StructOf<typeof outlineLayout>;

const { depthError, maxRoughness, clearStep } = outlineConstants;

const quadrants = [-1, 1].flatMap((y) => [-1, 1].map((x) => [x, y]));

export function findEdges(depths: TextureNode, uniforms: OutlineUniforms, isLogarithmic: boolean): Vec4 {
  const { toHeight, logarithm, toRay, emptyDepth, creaseChord, minStep, frameBounds, fog } = uniforms;
  const isPerspective = uniforms.isPerspective.greaterThan(0).toVar();
  const axes = [vec2(1, 0), vec2(0, 1)];
  const depthAt = (at: Vec2): Float => depths.load(ivec2(at)).x.toVar();

  function heightOf(depth: Float): Float {
    const linear = depth.sub(toHeight.x).mul(toHeight.y);
    if (!isLogarithmic) return linear;
    const viewDepth = exp2(depth.mul(logarithm.x)).mul(logarithm.y).sub(logarithm.z);
    return logarithm.x.greaterThan(0).select(max(viewDepth, 1e-9).reciprocal(), linear);
  }

  function slopesAround(at: Vec2, axis: Vec2): Vec4 {
    const [a, b, c, d, e] = [-2, -1, 0, 1, 2].map((i) => heightOf(depthAt(at.add(axis.mul(i)))).toVar());
    return vec4(b, c, d, e)
      .sub(vec4(a, b, c, d))
      .toVar();
  }

  const pixel = vec2(screenCoordinate).toVar();
  const depth = depthAt(pixel);
  const height = heightOf(depth).toVar();
  const pixelWidth = toRay.x.mul(isPerspective.select(max(height, 1e-12), float(1))).toVar();
  const error = heightOf(depth.add(max(emptyDepth, depth.mul(4)).mul(depthError)))
    .sub(height)
    .abs()
    .toVar();

  function faceAt(at: Vec2, faceHeight: Float, [across, up]: Vec4[]): Vec4 {
    const flattest = vec3(0, 0, 1e30).toVar();
    for (const [sideX, sideY] of quadrants) {
      const [x, y] = [sideX < 0 ? across.yx : across.zw, sideY < 0 ? up.yx : up.zw];
      const side = vec2(sideX, sideY);
      const twist = heightOf(depthAt(at.add(side)))
        .sub(faceHeight)
        .sub(dot(vec2(x.x, y.x), side));
      const bend = x.x.sub(x.y).abs().add(y.x.sub(y.y).abs()).add(twist.abs()).toVar();
      If(bend.add(error.mul(4)).lessThan(flattest.z), () => void flattest.assign(vec3(x.x, y.x, bend)));
    }
    const gradient = flattest.xy.div(toRay.xy).toVar();
    const ray = at.mul(toRay.xy).add(toRay.zw);
    const normal = vec3(
      gradient.negate(),
      mix(1, faceHeight.sub(dot(ray, gradient)), uniforms.isPerspective),
    ).toVar();
    const size = max(normal.length(), 1e-18).toVar();
    const doubts = vec2(flattest.z, error).div(size.mul(toRay.x));
    return vec4(normal.div(size), min(doubts.x, maxRoughness).add(doubts.y)).toVar();
  }

  function riseOf({ x, y, z }: Vec3): Float {
    const jump = y.sub(clamp(y, min(x, z), max(x, z))).abs();
    const steepness = min(x.abs(), z.abs()).div(pixelWidth);
    return jump
      .sub(error.mul(2))
      .div(pixelWidth.mul(minStep.add(steepness.mul(min(minStep.mul(steepness), 2)))))
      .toVar();
  }

  function markAfter(index: number, slopes: Vec4, face: Vec4): Vec2 {
    const next = pixel.add(axes[index]).toVar();
    const nextSlopes = axes.map((axis) => slopesAround(next, axis));
    const nextFace = faceAt(next, height.add(slopes.z), nextSlopes);
    const [before, rise, after] = [slopes.xyz, slopes.yzw, nextSlopes[index].yzw].map(riseOf);
    const isEmpty = (value: Float): Float => float(value.equal(emptyDepth));
    const isClear = isEmpty(depth)
      .notEqual(isEmpty(depthAt(next)))
      .or(rise.greaterThan(clearStep));
    const turn = slopes.y.sub(slopes.w).toVar();
    const centers = vec4(pixel, next).toVar();

    const mark = vec2(0).toVar();
    If(clamp(centers, frameBounds.xyxy, frameBounds.zwzw).distance(centers).greaterThan(0), () => {})
      .ElseIf(isClear, () => void mark.assign(vec2(0.5, 1)))
      .ElseIf(max(before, after).greaterThan(clearStep), () => {})
      .ElseIf(rise.greaterThan(1), () => void mark.x.assign(0.5))
      .ElseIf(face.xyz.distance(nextFace.xyz).greaterThan(creaseChord.add(face.w).add(nextFace.w)), () => {
        mark.x.assign(turn.equal(0).select(float(0.5), clamp(slopes.z.sub(slopes.w).div(turn), 0.01, 1)));
      });
    return mark;
  }

  const result = vec4(0).toVar();
  const around = axes.map((axis) => slopesAround(pixel, axis));
  const [across, up] = around;
  const bends = vec4(across.yz.sub(across.zw), up.yz.sub(up.zw)).abs().toVar();
  If(max(bends.x, brightest(bends.yzw)).greaterThan(creaseChord.mul(pixelWidth).mul(0.25)), () => {
    const face = faceAt(pixel, height, around);
    const [x, y] = around.map((slopes, index) => markAfter(index, slopes, face));
    const nearest = height.add(brightest(vec3(x.x.sign().mul(across.z), y.x.sign().mul(up.z), 0))).toVar();
    const viewDepth = isPerspective.select(max(nearest, 1e-12).reciprocal(), nearest.negate()).toVar();
    const strength = smoothstep(fog.x, fog.y, viewDepth)
      .oneMinus()
      .mul(exp(viewDepth.mul(fog.z).pow2().negate()));
    result.assign(vec4(x.x, y.x, strength.mul(x.x.add(y.x).sign()), max(x.y, y.y)));
  });
  return result;
}
