import {
  clamp,
  dFdx,
  dFdy,
  dot,
  exp2,
  float,
  If,
  ivec2,
  max,
  min,
  screenCoordinate,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { TextureNode } from "three/webgpu";
import { outlineConstants } from "../../core/outlines/layouts.js";
import type { Float, Vec2, Vec3, Vec4 } from "../nodes/uniforms.js";
import type { OutlineUniforms, Point } from "./texels.js";
import { areAlike, packEdges, unpackEdges, unpackPoint } from "./texels.js";

// The TSL version of shaders/outlines/edges.frag, which has the explanations.

const {
  depthError,
  floatDepthError,
  maxStepPerSlope,
  clearStep,
  grazingSlope,
  minTurn,
  turnErrors,
  minPosition,
} = outlineConstants;

/** The G-buffer around one texel. */
class Neighborhood {
  readonly texel = vec2(screenCoordinate).toVar();

  constructor(
    private readonly depths: TextureNode,
    readonly uniforms: OutlineUniforms,
    private readonly isLogarithmic: boolean,
  ) {}

  depthAt(offset: Vec2): Float {
    return this.depths.load(ivec2(this.texel.add(offset))).x.toVar();
  }

  heightOf(depth: Float): Float {
    const { toHeight, logarithm } = this.uniforms;
    const linear = depth.sub(toHeight.x).mul(toHeight.y);
    if (!this.isLogarithmic) return linear.toVar();
    const viewDepth = exp2(depth.mul(logarithm.x)).mul(logarithm.y).sub(logarithm.z);
    return logarithm.x.greaterThan(0).select(max(viewDepth, 1e-9).reciprocal(), linear).toVar();
  }

  leastStep(steepness: Float): Float {
    const { minStep } = this.uniforms;
    return minStep.add(steepness.mul(min(minStep.mul(steepness), maxStepPerSlope)));
  }

  stepOf({ x, y, z }: Vec3, error: Float): Float {
    const jump = y.sub(clamp(y, min(x, z), max(x, z))).abs();
    return jump
      .sub(error.mul(2))
      .div(this.leastStep(min(x.abs(), z.abs())))
      .toVar();
  }
}

/** One boundary between two texels. */
interface Boundary {
  axis: Vec2;
  depths: Vec2;
  own: Point;
  next: Point;
  toTexels: Float;
  error: Float;
}

function findInnerEdge(
  around: Neighborhood,
  { axis, depths, own, next, toTexels, error }: Boundary,
  edge: Vec3,
): void {
  const { drawsParts, creaseCosine, fullStep } = around.uniforms;
  const heightAt = (offset: number): Float => around.heightOf(around.depthAt(axis.mul(offset)));
  const near = vec3(heightAt(-1), around.heightOf(depths.x), around.heightOf(depths.y)).toVar();
  const after = heightAt(2);
  const slopes = vec3(near.yz, after).sub(near).mul(toTexels).toVar();
  const rise = around.stepOf(slopes, error);

  const endsSelection = min(own.strength, next.strength).equal(0);
  const isJoint = own.part.notEqual(next.part).and(drawsParts.greaterThan(0).or(endsSelection));
  const isGrazing = slopes.x
    .mul(slopes.z)
    .greaterThan(0)
    .and(min(slopes.x.abs(), slopes.z.abs()).greaterThan(grazingSlope));
  const isCrease = dot(own.normal, next.normal).lessThan(creaseCosine).and(isGrazing.not());
  If(rise.greaterThan(1).or(isJoint).or(isCrease), () => {
    const beyond = vec2(heightAt(-2), heightAt(3)).toVar();
    const outer = vec2(near.x.sub(beyond.x), beyond.y.sub(after)).mul(toTexels).toVar();
    const riseBeside = max(
      around.stepOf(vec3(outer.x, slopes.xy), error),
      around.stepOf(vec3(slopes.yz, outer.y), error),
    );
    const drop = beyond.y.sub(beyond.x).abs().mul(toTexels).sub(min(outer.x.abs(), outer.y.abs()).mul(5));
    const weight = drop.sub(clearStep).div(fullStep).saturate().toVar();
    const turn = slopes.x.sub(slopes.z).toVar();

    If(rise.lessThanEqual(clearStep).and(riseBeside.greaterThan(clearStep)), () => {})
      .ElseIf(rise.greaterThan(1), () => {
        const isNextNearer = slopes.y.greaterThan(slopes.x.add(slopes.z).mul(0.5));
        edge.assign(vec3(0.5, isNextNearer.select(next.strength, own.strength), weight));
      })
      .Else(() => {
        const isPlaced = turn.abs().greaterThan(error.mul(turnErrors).add(minTurn));
        const position = isPlaced.select(clamp(slopes.y.sub(slopes.z).div(turn), minPosition, 1), float(0.5));
        edge.assign(vec3(position, max(own.strength, next.strength), weight));
      });
  });
}

function findEdge(around: Neighborhood, boundary: Boundary): Vec3 {
  const { frameBounds, emptyDepth } = around.uniforms;
  const { axis, depths, own, next } = boundary;
  const centers = around.texel.xyxy.add(vec4(0, 0, axis)).toVar();
  const edge = vec3(0).toVar();
  If(clamp(centers, frameBounds.xyxy, frameBounds.zwzw).distance(centers).greaterThan(0), () => {})
    .ElseIf(
      depths.x.equal(emptyDepth),
      () => void edge.assign(vec3(0.5, next.strength.mul(float(depths.y.notEqual(emptyDepth))), 1)),
    )
    .ElseIf(depths.y.equal(emptyDepth), () => void edge.assign(vec3(0.5, own.strength, 1)))
    .Else(() => findInnerEdge(around, boundary, edge));
  return edge.mul(edge.y.sign()).toVar();
}

export function findEdges(
  points: TextureNode,
  depthMap: TextureNode,
  uniforms: OutlineUniforms,
  isLogarithmic: boolean,
): Vec4 {
  const { toRay, emptyDepth, isPerspective } = uniforms;
  const around = new Neighborhood(depthMap, uniforms, isLogarithmic);
  const offsets = [vec2(0), vec2(1, 0), vec2(0, 1)];
  const depths = offsets.map((offset) => around.depthAt(offset));
  const [height, ...nextHeights] = depths.map((depth) => around.heightOf(depth));
  const slopes = vec2(nextHeights[0], nextHeights[1]).sub(height).toVar();
  // TSL's dFdy runs up, while a texel's y runs down.
  const neighboring = vec2(dFdx(height), dFdy(height).negate());
  const bends = max(vec2(dFdx(slopes.x), dFdy(slopes.y)).abs(), slopes.sub(neighboring).abs()).toVar();

  // WGSL goes on after a discard, so branches take the place of the early discards.
  const result = vec4(0).toVar();
  If(vec3(depths[0], depths[1], depths[2]).distance(vec3(emptyDepth)).greaterThan(0), () => {
    const [own, ...nexts] = offsets.map((offset) => points.load(ivec2(around.texel.add(offset))).toVar());
    const nearest = max(max(height, 1e-12), max(nextHeights[0], nextHeights[1]));
    const toTexels = toRay.x
      .mul(isPerspective.greaterThan(0).select(nearest, float(1)))
      .reciprocal()
      .toVar();
    const steepness = max(slopes.abs().sub(bends), 0).mul(toTexels).toVar();
    const excess = bends
      .mul(toTexels)
      .sub(vec2(around.leastStep(steepness.x), around.leastStep(steepness.y)))
      .toVar();
    const isSmooth = max(excess.x, excess.y)
      .lessThan(0)
      .and(areAlike(own, nexts[0], uniforms))
      .and(areAlike(own, nexts[1], uniforms));

    If(isSmooth.not(), () => {
      const rounded = depths[0].add(max(emptyDepth, depths[0].mul(floatDepthError)).mul(depthError));
      const error = around.heightOf(rounded).sub(height).abs().mul(toTexels).toVar();
      const point = unpackPoint(own, uniforms);
      const [x, y] = nexts.map((next, i) =>
        findEdge(around, {
          axis: offsets[i + 1],
          depths: vec2(depths[0], depths[i + 1]),
          own: point,
          next: unpackPoint(next, uniforms),
          toTexels,
          error,
        }),
      );
      result.assign(packEdges({ positions: vec2(x.x, y.x), strength: max(x.y, y.y), weight: max(x.z, y.z) }));
    });
  });
  unpackEdges(result).strength.equal(0).discard();
  return result;
}
