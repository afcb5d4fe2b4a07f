import { exp2, float, floor, If, ivec2, max, min, mix, smoothstep, step, texture, vec2 } from "three/tsl";
import type { Texture } from "three/webgpu";
import { edgeConstants, edgeLayout } from "../../core/passes/edges.js";
import type { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { type Float, structUniform, type Vec2, type Vec4 } from "../nodes/uniforms.js";
import { passUniforms } from "./input.js";

/** The twin of shaders/edges.glsl, which explains it. Call it inside an `Fn`. */
export function edgeAt(uv: Vec2, view: Vec4, depths: Texture, state: PassState, recipe: Recipe): Float {
  const { toHeight, logarithm, pixelWidth, reach } = structUniform(edgeLayout, () => state.edgeUniforms);
  const { size } = passUniforms(state);
  const source = texture(depths);
  const depthAt = (at: Vec2): Float => source.load(ivec2(vec2(at.x, size.y.sub(at.y)))).x.toVar();
  const heightOf = (depth: Float): Float => {
    const linear = depth.mul(toHeight.x).add(toHeight.y);
    if (!recipe.has("logarithmicDepth")) return linear;
    return mix(
      linear,
      max(exp2(depth.mul(logarithm.x)).sub(logarithm.y), 1e-9).reciprocal(),
      logarithm.x.sign(),
    );
  };

  const position = floor(uv.mul(size)).add(0.5).toVar();
  const bounds = view.mul(size.xyxy).toVar();
  const room = min(position.sub(bounds.xy), bounds.zw.sub(position)).toVar();
  const depth = depthAt(position);
  const height = heightOf(depth).toVar();
  const width = max(height.abs().mul(pixelWidth.x).add(pixelWidth.y), 1e-12).toVar();
  const rounding = heightOf(depth.add(2.4e-7)).sub(height).abs().toVar();

  const bendOf = (before: Float, after: Float, pixels: Float): Float => {
    const run = width.mul(pixels);
    const slope = min(before.abs(), after.abs()).mul(float(before.mul(after).greaterThan(0)));
    return after
      .sub(before)
      .abs()
      .sub(rounding)
      .div(run.mul(slope.div(run).pow2().add(1)));
  };
  const edgeAlong = (given: Vec2): Float => {
    const isInside = step(given.abs(), room).toVar();
    const offset = given.mul(isInside.x.mul(isInside.y)).toVar();
    const before = heightOf(depthAt(position.sub(offset))).toVar();
    const after = heightOf(depthAt(position.add(offset))).toVar();
    const bend = bendOf(height.sub(before), after.sub(height), given.length()).toVar();
    If(bend.mul(given.length()).greaterThan(edgeConstants.hint), () => {
      const inner = offset.sub(offset.sign());
      const first = heightOf(depthAt(position.sub(inner))).sub(before);
      const last = after.sub(heightOf(depthAt(position.add(inner))));
      bend.assign(max(bend, bendOf(first, last, given.sign().length())));
    });
    return smoothstep(edgeConstants.creaseStart, edgeConstants.creaseEnd, bend).toVar();
  };
  const offsets = [vec2(reach.x, 0), vec2(0, reach.x), reach.yy, vec2(reach.y, reach.y.negate())];
  const [across, up] = offsets.slice(0, 2).map((offset) =>
    heightOf(depthAt(position.sub(offset)))
      .add(heightOf(depthAt(position.add(offset))))
      .sub(height.mul(2))
      .abs(),
  );
  const edge = float(0).toVar();
  If(max(across, up).greaterThanEqual(width.mul(edgeConstants.hint)), () => {
    edge.assign(
      min(
        offsets
          .map(edgeAlong)
          .reduce((sum, each) => sum.add(each))
          .mul(0.5),
        1,
      ),
    );
  });
  return edge;
}
