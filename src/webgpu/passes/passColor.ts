import { float, If, ivec2, max, min, screenCoordinate, texture, vec2, vec3, vec4 } from "three/tsl";
import type { Node, Texture } from "three/webgpu";
import { blurLayout } from "../../core/passes/blur.js";
import { needs, type PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { stepsIn } from "../../core/steps/order.js";
import { colorConverterOf } from "../nodes/encoding.js";
import { lookFunction } from "../nodes/look.js";
import { blend, ceiling, pixelOf, safeAlpha } from "../nodes/pixel.js";
import { structUniform, textureUniform, type Vec4 } from "../nodes/uniforms.js";
import { edgeAt } from "./edges.js";
import { colorOf, finite, passUniforms, readTexel, upwardUV, viewAt } from "./input.js";

// The TSL version of shaders/pass.glsl, which has the explanations.

/** Premultiplied, in and out. The first row of `blurred` is the frame's lowest. Call it inside an `Fn`. */
export function passColor(
  input: Node,
  state: PassState,
  recipe: Recipe,
  blurred: Texture,
  depth?: Texture | null,
  readOriginal?: () => Texture,
): Vec4 {
  const pass = passUniforms(state);
  const texel = readTexel(input);
  const uv = upwardUV().toVar();
  const { bounds, toFrame, frameSize } = viewAt(uv, state, recipe);
  const pixel = pixelOf(colorOf(texel, state, recipe));
  pixel.white = float(texel.w.greaterThan(0)).toVar();
  pixel.position = uv.mul(toFrame.xy).add(toFrame.zw).toVar();
  pixel.frameSize = frameSize;
  if (needs(recipe, "blur")) {
    const blur = structUniform(blurLayout, () => state.blurUniforms);
    const blurTexel = vec2(blur.downscale).div(pass.size).toVar();
    const inside = min(max(uv, bounds.xy.add(blurTexel)), bounds.zw.sub(blurTexel));
    pixel.blurred = texture(blurred, inside.mul(blur.toBlurUV), 0).toVar();
  }
  if (depth && needs(recipe, "depth")) pixel.edge = edgeAt(uv, bounds, depth, state, recipe);

  const look = lookFunction(stepsIn(recipe), {
    uniformsOf: (step) => state.look.uniformsOf(step),
    textureOf: (step) => textureUniform(state.textures.of(step), () => state.textures.of(step)),
  });
  const result = look(pixel).xyz.toVar();
  If(texel.w.lessThan(1), () => void result.assign(min(result, ceiling(pixel.color))));
  const original = vec3(pixel.color).toVar();
  if (readOriginal && recipe.has("original")) {
    const frame = textureUniform(readOriginal(), readOriginal);
    If(
      pass.intensity.lessThan(1),
      () => void original.assign(colorOf(finite(frame.load(ivec2(screenCoordinate))), state, recipe)),
    );
  }
  const color = blend(original, result, pass.intensity);
  const stored = recipe.has("toScreen")
    ? color
    : colorConverterOf(recipe, () => state.encoding).fromDisplay(color);
  return vec4(stored.mul(safeAlpha(texel.w)), texel.w);
}
