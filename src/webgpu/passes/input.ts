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
  uint,
  uv,
  vec2,
  vec4,
} from "three/tsl";
import type { Node, PassNode, TextureNode } from "three/webgpu";
import { passLayout } from "../../core/passes/PassPart.js";
import type { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { colorConverterOf } from "../nodes/encoding.js";
import { safeAlpha } from "../nodes/pixel.js";
import { sizeOf } from "../nodes/typed.js";
import {
  type Float,
  samplingOf,
  structUniform,
  textureUniform,
  type Vec2,
  type Vec3,
  type Vec4,
} from "../nodes/uniforms.js";

// The TSL version of shaders/input.glsl, which has the explanations. Call these functions inside an `Fn`.

export const passUniforms = (state: PassState) => structUniform(passLayout, () => state.uniforms);

/** Converts between three's UV, whose y runs down, and the UV of the pass's uniforms, whose y runs up as in WebGL. */
export const flipY = (given: Vec2): Vec2 => vec2(given.x, given.y.oneMinus());
export const upwardUV = (): Vec2 => flipY(screenUV);

/** Tests for NaN by its bits, since a WGSL compiler may assume that NaN never occurs. */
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

/** Returns the texture node behind a node, if the node does nothing but sample it. */
export function textureNodeOf(input: Node): TextureNode | undefined {
  const source = (input as PassNode).isPassNode
    ? (input as PassNode).getTextureNode()
    : (input as TextureNode);
  return source.isTextureNode ? source : undefined;
}

/** Reads the input, and replaces NaN and infinity. Negative light is kept, since a tone mapping can make a valid colour of it. */
export function readTexel(input: Node): Vec4 {
  const texel = vec4(input as Vec4).toVar();
  const sum = texel.x.add(texel.y).add(texel.z).add(texel.w).toVar();
  If(isNaNBits(sum).or(sum.abs().greaterThanEqual(maxHalfFloat)), () => {
    const source = textureNodeOf(input);
    const at = source && vec2((source.uvNode as Vec2 | null) ?? uv()).mul(sizeOf(source));
    texel.assign(finite(source && at ? source.load(ivec2(at)) : texel));
  });
  texel.w.assign(max(texel.w, 0));
  return texel;
}

/** Returns a texel's colour as the display shows it, without premultiplied alpha. */
export function colorOf(texel: Vec4, state: PassState, recipe: Recipe): Vec3 {
  const maxValue = recipe.has("clip") ? float(1) : undefined;
  const { isToneMapped } = passUniforms(state);
  return colorConverterOf(recipe, () => state.encoding, { maxValue, isToneMapped }).toDisplay(
    texel.xyz.div(safeAlpha(texel.w)),
  );
}

/** Returns the view that contains the UV `at`. */
export function viewAt(
  at: Vec2,
  state: PassState,
  recipe: Recipe,
): { bounds: Vec4; toFrame: Vec4; frameSize: Vec2 } {
  const first = passUniforms(state);
  if (!recipe.has("views")) return first;

  const views = textureUniform(samplingOf(state.views.texture), () => state.views.texture);
  const [bounds, toFrame, frameSize] = [
    vec4(first.bounds).toVar(),
    vec4(first.toFrame).toVar(),
    vec2(first.frameSize).toVar(),
  ];
  Loop({ start: int(1), end: int(first.viewCount) }, ({ i }) => {
    const candidate = views.load(ivec2(0, i)).toVar();
    If(clamp(at, candidate.xy, candidate.zw).distance(at).equal(0), () => {
      bounds.assign(candidate);
      toFrame.assign(views.load(ivec2(1, i)));
      frameSize.assign(views.load(ivec2(2, i)).xy);
    });
  });
  return { bounds, toFrame, frameSize };
}
