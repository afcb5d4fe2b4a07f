import { batchIndirectIndex, Fn, float, If, instanceIndex, int, ivec2, max, varying, vec4 } from "three/tsl";
import {
  type BatchedMesh,
  DataTexture,
  FloatType,
  type NodeBuilder,
  type NodeFrame,
  RedFormat,
} from "three/webgpu";
import type { DrawState } from "../../core/handles/DrawState.js";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import { viewLayout } from "../../core/handles/View.js";
import { stepsIn } from "../../core/steps/order.js";
import { refreshEveryDraw } from "../internals/builds.js";
import { coderOf } from "../nodes/encoding.js";
import { lookFunction } from "../nodes/look.js";
import { blend, pixelOf, safeAlpha } from "../nodes/pixel.js";
import {
  type Float,
  rowUniform,
  samplingOf,
  structUniform,
  textureUniform,
  type Vec3,
  type Vec4,
} from "../nodes/uniforms.js";
import { isGlass, lightBehind } from "./glass.js";
import type { NodeView } from "./NodeView.js";
import { drawnAt, framePosition } from "./place.js";
import { regionShare } from "./region.js";
import type { Variant } from "./Variant.js";

// The twin of shaders/handle.frag and shaders/handle.vert, which explain it.

export interface Draws {
  readonly view: NodeView;
  stateOf(frame: NodeFrame): DrawState;
}

const intensities = samplingOf(new DataTexture(null, 1, 1, RedFormat, FloatType));

/** It is fetched in the vertex stage, since the fragment stage may have no texture unit to spare. */
function instanceIntensity({ object }: NodeBuilder, count: Float, draws: Draws): Float {
  const index = int((object as BatchedMesh).isBatchedMesh ? batchIndirectIndex : instanceIndex);
  const texels = textureUniform(intensities, (frame) => draws.stateOf(frame).instances);
  const texel = texels.load(ivec2(index.mod(instanceRow), index.div(instanceRow)));
  const intensity = varying(float(index).lessThan(count).select(texel.x, float(1))) as unknown as Float;
  return intensity.mul(1.00002).sub(0.00001).saturate();
}

/** A material's final colour, under the handle of the object being drawn. */
export function finishColor(color: Vec4, variant: Variant, draws: Draws): Vec4 {
  return Fn((builder: NodeBuilder) => {
    refreshEveryDraw(builder);
    const result = vec4(color).toVar();
    const view = structUniform(viewLayout, () => draws.view.current().uniforms);
    const draw = rowUniform(0, (frame) => draws.stateOf(frame).uniforms);
    const intensity = draw.x.toVar();
    if (variant.recipe.has("instances")) intensity.mulAssign(instanceIntensity(builder, draw.y, draws));
    if (variant.recipe.has("region")) {
      intensity.mulAssign(
        regionShare(drawnAt(builder, draws.view), variant, (frame) => draws.stateOf(frame).region),
      );
    }
    const behind = isGlass(builder) ? lightBehind(builder, result.xyz).toVar() : undefined;
    const look = lookFunction(stepsIn(variant.recipe), {
      uniformsOf: (step, frame) => draws.stateOf(frame).uniformsOf(step),
      textureOf: (step) =>
        textureUniform(draws.view.textures.of(step), (frame) => draws.stateOf(frame).textureOf(step)),
    });

    If(intensity.greaterThan(0), () => {
      const isPremultiplied = builder.material.premultipliedAlpha;
      const alpha = isPremultiplied ? safeAlpha(result.w).toVar() : float(1);
      const white = isPremultiplied ? draw.z.mul(float(result.w.greaterThan(0))).toVar() : draw.z;
      const position = framePosition(builder, draws.view, view.toFrame).toVar();
      const { show, store } = coderOf(
        draws.view.encoding.recipe,
        () => draws.view.current().encoding,
        view.maxValue,
      );
      const convert = (original: Vec3): Vec3 =>
        blend(
          original,
          look({ ...pixelOf(original), white, position, frameSize: view.frameSize }).xyz,
          intensity,
        );

      const converted = convert(show(result.xyz.div(alpha))).toVar();
      if (behind) {
        const seen = show(behind.xyz);
        converted.assign(max(converted.add(seen.sub(convert(seen)).mul(behind.w)), 0));
      }
      result.assign(vec4(store(converted).mul(alpha), result.w));
    });
    return result;
  })();
}
