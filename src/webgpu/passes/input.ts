import {
  clamp,
  Fn,
  float,
  floatBitsToUint,
  If,
  int,
  ivec2,
  Loop,
  max,
  screenUV,
  textureLoad,
  uint,
  uv,
  vec2,
  vec4,
} from "three/tsl";
import type { Node, PassNode, TextureNode } from "three/webgpu";
import { lookLayout } from "../../core/look/Look.js";
import { type InputUniforms, inputLayout, type PassState } from "../../core/passes/PassState.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { linearToSRGB, safeAlpha } from "../nodes/grey.js";
import type { LookStruct } from "../nodes/look.js";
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

// The twins of shaders/input.glsl, which explains them. Call them inside an `Fn`.

export interface PassUniforms {
  look: LookStruct;
  source: Struct<InputUniforms>;
  formula: Mat4;
}

export function passUniforms(state: PassState): PassUniforms {
  return {
    look: structUniform(lookLayout, () => state.look.uniforms.data),
    source: structUniform(inputLayout, () => state.input.data),
    formula: formulaUniform(() => state.formula),
  };
}

/** Between three's UV, whose y runs down, and that of the uniforms, whose y runs up as in WebGL. */
export const flipY = (given: Vec2): Vec2 => vec2(given.x, given.y.oneMinus());
export const upwardUV = (): Vec2 => flipY(screenUV);

/** WGSL may assume that there is no NaN, so only the bits can tell. */
const isNaNBits = (value: Float): Node<"bool"> =>
  (floatBitsToUint(value) as unknown as Node<"uint">).bitAnd(uint(0x7fffffff)).greaterThan(uint(0x7f800000));

export const finite = /* @__PURE__ */ Fn(
  ([texel]: [Vec4]): Vec4 => {
    const channels = [texel.x, texel.y, texel.z, texel.w];
    const [x, y, z, w] = channels.map((value) =>
      isNaNBits(value).select(float(0), clamp(value, 0, maxHalfFloat)),
    );
    return vec4(x, y, z, w);
  },
  { texel: "vec4", return: "vec4" },
);

/** The texture that a node reads, if it does nothing else. */
export function textureNodeOf(input: Node): TextureNode | undefined {
  const source = (input as PassNode).isPassNode
    ? (input as PassNode).getTextureNode()
    : (input as TextureNode);
  return source.isTextureNode ? source : undefined;
}

/** The input, finite and not negative. */
export function readTexel(input: Node): Vec4 {
  const texel = vec4(input as Vec4).toVar();
  const sum = texel.x.add(texel.y).add(texel.z).add(texel.w).toVar();
  If(isNaNBits(sum).or(sum.abs().greaterThanEqual(maxHalfFloat)), () => {
    const source = textureNodeOf(input);
    const at =
      source && vec2((source.uvNode as Vec2 | null) ?? uv()).mul(vec2(source.size(0 as never) as never));
    texel.assign(finite(source && at ? source.load(ivec2(at)) : texel));
  }).Else(() => {
    texel.assign(max(texel, 0));
  });
  return texel;
}

export const colorOf = (texel: Vec4): Vec3 => linearToSRGB(texel.xyz.div(safeAlpha(texel.w))).toVar();

/** The uniforms, with those of the view that holds `at` in place of the first view's. */
export function selectView(uniforms: PassUniforms, state: PassState, at: Vec2): PassUniforms {
  const { look, source } = uniforms;
  const views = textureLoad(state.views.texture);
  const count = floatUniform(() => {
    views.value = state.views.texture;
    return state.views.count;
  });
  const bounds = vec4(source.bounds).toVar();
  const toFrame = vec4(look.toFrame).toVar();
  const grainAxes = vec4(look.grainAxes).toVar();
  const frameSize = vec2(look.frameSize).toVar();
  Loop({ start: int(1), end: int(count) }, ({ i }) => {
    const candidate = views.load(ivec2(0, i)).toVar();
    If(clamp(at, candidate.xy, candidate.zw).distance(at).equal(0), () => {
      bounds.assign(candidate);
      toFrame.assign(views.load(ivec2(1, i)));
      grainAxes.assign(views.load(ivec2(2, i)));
      frameSize.assign(views.load(ivec2(3, i)).xy);
    });
  });
  return {
    ...uniforms,
    source: { ...source, bounds, innerBounds: bounds.add(source.innerBounds.sub(source.bounds)) },
    look: { ...look, toFrame, grainAxes, frameSize },
  };
}
