import {
  batchIndirectIndex,
  bool,
  cameraProjectionMatrix,
  cameraViewport,
  clamp,
  dot,
  Fn,
  float,
  If,
  instanceIndex,
  int,
  ivec2,
  max,
  min,
  screenCoordinate,
  textureLoad,
  varying,
  vec2,
  vec3,
  vec4,
  viewport,
} from "three/tsl";
import type { ArrayCamera, BatchedMesh, InstancedMesh, NodeBuilder, Texture } from "three/webgpu";
import { type DrawUniforms, drawLayout } from "../../core/handles/DrawState.js";
import { features } from "../../core/handles/HandleState.js";
import { createIntensityTexture, instanceRow } from "../../core/handles/InstanceIntensities.js";
import { shaderTiers } from "../../core/look/constants.js";
import { lookLayout } from "../../core/look/Look.js";
import { refreshEveryDraw } from "../internals/builds.js";
import {
  blend,
  column,
  greyOf,
  levelToLinear,
  linearToSRGB,
  safeAlpha,
  sRGBToLinear,
} from "../nodes/grey.js";
import { applyLook, grainCoordinate, hashNoise, type LookStruct, monochrome } from "../nodes/look.js";
import {
  type Float,
  floatUniform,
  formulaUniform,
  type Mat4,
  type Struct,
  structUniform,
  type Vec2,
  type Vec3,
  type Vec4,
} from "../nodes/uniforms.js";
import { isGlass, lightBehind } from "./glass.js";
import type { NodeDraws } from "./NodeDraws.js";
import { regionShare } from "./region.js";

// The twin of shaders/object.frag and shaders/object.vert, which explain it.

/** What one object's shader is built for. */
export interface Variant {
  features: number;
  /** A mask's map, for its kind of sampler. */
  map?: Texture;
  regionNode?: Float;
}

/** The uniforms of one shader. It has a look only if its variant needs one. */
interface Inputs {
  draw: Struct<DrawUniforms>;
  formula: Mat4;
  look?: LookStruct & { position: Vec2 };
}

/** Stands in for meshes that have no intensities of their own. It is never read. */
const noIntensities = /* @__PURE__ */ createIntensityTexture(/* @__PURE__ */ new Float32Array(instanceRow));

/** It is fetched in the vertex stage, since the fragment stage may have no texture unit to spare. */
function instanceIntensity(index: Float, draws: NodeDraws): Float {
  const texels = textureLoad(noIntensities);
  // Meshes of one kind share a shader, so the texture is bound anew for each.
  const count = floatUniform((frame) => {
    const { data } = draws.stateOf(frame).instances;
    texels.value = data ?? noIntensities;
    return data ? instanceRow * (data.image as { height: number }).height : 0;
  });
  const texel = texels.load(ivec2(int(index).mod(instanceRow), int(index).div(instanceRow)));
  const intensity = varying(index.lessThan(count).select(texel.x, float(1))) as unknown as Float;
  return intensity.mul(1.00002).sub(0.00001).saturate();
}

function framePosition(look: LookStruct, builder: NodeBuilder, draws: NodeDraws): Vec2 {
  const hasEyes = Boolean((builder.camera as Partial<ArrayCamera>).cameras?.length);
  const area = hasEyes ? cameraViewport.mul(floatUniform(() => draws.view.pixelRatio)) : viewport;
  const uv = screenCoordinate.sub(area.xy).div(area.zw);
  const position = vec2(uv.x, uv.y.oneMinus()).mul(look.toFrame.xy).add(look.toFrame.zw);
  return hasEyes ? position.add(column(cameraProjectionMatrix, 2).xy) : position;
}

function convertQuickly({ formula, look }: Inputs, color: Vec3): Float {
  const grey = dot(color, column(formula, 0).xyz).toVar();
  if (!look) return grey;
  If(look.tier.equal(shaderTiers.monochrome), () => {
    grey.assign(
      max(monochrome(look, grey, look.position, hashNoise(grainCoordinate(look, look.position))), 0),
    );
  });
  return grey;
}

function convert({ draw, formula, look }: Inputs, color: Vec3, alpha: Float): Vec3 {
  if (!look) return vec3(greyOf(color, formula)).toVar();
  const result = vec3(0).toVar();
  If(draw.neutralLevel.equal(1), () => {
    result.assign(vec3(greyOf(color, formula)));
  }).Else(() => {
    const isAddedLight = draw.neutralLevel
      .equal(0)
      .or(draw.isPremultiplied.greaterThan(0).and(alpha.lessThanEqual(0)));
    const { position } = look;
    const noise = hashNoise(grainCoordinate(look, position)).toVar();
    const white = float(isAddedLight.not()).toVar();
    result.assign(applyLook(look, formula, color, { position, noise, surroundings: vec2(0), white }));
  });
  return result;
}

function convertSurface(inputs: Inputs, color: Vec3, alpha: Float, behind?: Vec4): Vec3 {
  const result = convert(inputs, color, alpha);
  if (!behind) return result;
  const shown = linearToSRGB(clamp(behind.xyz, 0, inputs.draw.maxValue)).toVar();
  return max(result.add(shown.sub(convert(inputs, shown, alpha)).mul(behind.w)), 0);
}

function pixelIntensity(
  draw: Inputs["draw"],
  clip: Vec4,
  variant: Variant,
  builder: NodeBuilder,
  draws: NodeDraws,
): Float {
  const { isInstancedMesh, isBatchedMesh } = builder.object as Partial<InstancedMesh> & Partial<BatchedMesh>;
  const intensity = float(draw.intensity).toVar();
  if (isBatchedMesh) intensity.mulAssign(instanceIntensity(float(batchIndirectIndex), draws));
  if (isInstancedMesh) intensity.mulAssign(instanceIntensity(float(instanceIndex), draws));
  if (variant.features & features.region) {
    intensity.mulAssign(
      regionShare(clip, (frame) => draws.stateOf(frame).region, variant.map, variant.regionNode),
    );
  }
  return intensity;
}

/** A material's final colour, under the handle of the object being drawn. */
export function finishColor(color: Vec4, clip: Vec4, variant: Variant, draws: NodeDraws): Vec4 {
  return Fn((builder: NodeBuilder) => {
    refreshEveryDraw(builder);
    const result = vec4(color).toVar();
    const draw = structUniform(drawLayout, (frame) => draws.stateOf(frame).draw.data);
    const inputs: Inputs = { draw, formula: formulaUniform((frame) => draws.stateOf(frame).formula) };
    if (variant.features & features.look) {
      const look = structUniform(lookLayout, (frame) => draws.stateOf(frame).look.data);
      inputs.look = { ...look, position: framePosition(look, builder, draws).toVar() };
    }
    const intensity = pixelIntensity(draw, clip, variant, builder, draws);
    const behind = isGlass(builder) ? lightBehind(builder, result.xyz).toVar() : undefined;
    const toSRGB = (light: Vec3): Vec3 => linearToSRGB(clamp(light, 0, draw.maxValue)).toVar();

    // At full intensity the result is one grey, and only that needs decoding.
    If(behind ? bool(false) : draw.useFastPath.mul(intensity).equal(1), () => {
      result.assign(vec4(vec3(levelToLinear(convertQuickly(inputs, toSRGB(result.xyz)))), result.w));
    }).ElseIf(intensity.greaterThan(0), () => {
      const alpha = draw.isPremultiplied.greaterThan(0).select(safeAlpha(result.w), float(1)).toVar();
      const original = toSRGB(result.xyz.div(alpha));
      const converted = blend(original, convertSurface(inputs, original, result.w, behind), intensity);
      result.assign(vec4(min(sRGBToLinear(converted), draw.maxValue).mul(alpha), result.w));
    });
    return result;
  })();
}
