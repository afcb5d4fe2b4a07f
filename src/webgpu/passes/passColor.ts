import {
  clamp,
  dot,
  float,
  If,
  ivec2,
  max,
  min,
  mix,
  screenCoordinate,
  texture,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { LinearFilter, RGFormat, type Texture, type TextureNode } from "three/webgpu";
import { blurLayout } from "../../core/passes/blur.js";
import type { PassState } from "../../core/passes/PassState.js";
import { darkLevel } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { dither } from "../../core/steps/dither.js";
import { comesBeforeInk, stepsIn } from "../../core/steps/order.js";
import { outline } from "../../core/steps/outline.js";
import type { Step } from "../../core/steps/Step.js";
import { colorConverterOf } from "../nodes/encoding.js";
import { lookFunction } from "../nodes/look.js";
import { framePixel } from "../nodes/patterns.js";
import type { Pixel } from "../nodes/pixel.js";
import { blend, ceiling, pixelOf, safeAlpha } from "../nodes/pixel.js";
import { sizeOf } from "../nodes/typed.js";
import type { Float, Vec2, Vec4 } from "../nodes/uniforms.js";
import { samplingOf, structUniform, textureUniform } from "../nodes/uniforms.js";
import { unpackInk } from "../outlines/texels.js";
import { colorOf, finite, flipY, passUniforms, readTexel, upwardUV, viewAt } from "./input.js";

// The TSL version of shaders/pass.glsl, which has the explanations.

/** The textures that a pass's shader reads, apart from its input node. */
export interface PassTextures {
  /** The input as a texture, for reading other pixels than the one being drawn. */
  frame: TextureNode;
  blur: { texture: Texture; uniforms: Float32Array };
  outlines: { distanceMap: Texture | null; ghostMap: Texture | null };
  /** Returns the unconverted frame, for a fade with `keepObjects`. */
  readOriginal?(): Texture;
}

/** Input and output are premultiplied. Call it inside an `Fn`. */
export function passColor(input: Node, state: PassState, recipe: Recipe, textures: PassTextures): Vec4 {
  const pass = passUniforms(state);
  const lookOf = (steps: readonly Step[]): ((pixel: Pixel) => Vec4) =>
    lookFunction(steps, {
      uniformsOf: (step) => state.look.uniformsOf(step),
      textureOf: (step) => state.textureOf(step),
    });
  const texel = readTexel(input);
  const uv = upwardUV().toVar();
  const { bounds, toFrame, frameSize } = viewAt(uv, state, recipe);
  const original = colorOf(texel, state, recipe);
  const alpha = texel.w.toVar();
  const pixel = pixelOf(vec3(original).toVar());

  pixel.frameSize = frameSize;

  const halfPixel = vec2(0.5).div(pass.size);
  const inside = (at: Vec2): Vec2 => clamp(at, bounds.xy.add(halfPixel), bounds.zw.sub(halfPixel));
  const { frame } = textures;
  const inputAt = (at: Vec2): Vec4 => finite(frame.load(ivec2(flipY(at).mul(sizeOf(frame))))).toVar();

  function isDarkAround(look: (pixel: Pixel) => Vec4): Float {
    const brightestSide = vec3(0).toVar();
    for (const side of [vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)]) {
      const neighbor = inputAt(inside(uv.add(side.mul(pass.invertDistance).div(pass.size))));
      const color = mix(vec3(1), colorOf(neighbor, state, recipe), neighbor.w.sign()).toVar();
      If(dot(color.sub(brightestSide), vec3(1)).greaterThan(0), () => void brightestSide.assign(color));
    }
    return float(look({ ...pixel, color: brightestSide }).w.lessThan(darkLevel));
  }

  if (recipe.has(dither)) {
    If(pass.cellSize.greaterThan(1), () => {
      const position = framePixel({ ...pixel, position: uv.mul(toFrame.xy).add(toFrame.zw) }).toVar();
      const middle = position.div(pass.cellSize).floor().add(0.5).mul(pass.cellSize).floor().add(0.5);
      uv.assign(inside(uv.add(middle.sub(position).div(pass.size))));
      const cell = inputAt(uv);
      pixel.color.assign(colorOf(cell, state, recipe));
      alpha.assign(cell.w);
    });
  }
  pixel.position = uv.mul(toFrame.xy).add(toFrame.zw).toVar();
  if (recipe.has("blur")) {
    // The blurred copy's first row is the frame's bottom row.
    const blur = structUniform(blurLayout, () => textures.blur.uniforms);
    const blurTexel = vec2(blur.downscale).div(pass.size).toVar();
    const blurUV = min(max(uv, bounds.xy.add(blurTexel)), bounds.zw.sub(blurTexel));
    pixel.blurred = texture(
      textures.blur.texture,
      blurUV.mul(blur.toBlurUV.xy).add(blur.toBlurUV.zw),
      0,
    ).toVar();
  }
  if (recipe.has(outline)) {
    const [solids, ghosts] = (["distanceMap", "ghostMap"] as const).map((name) =>
      textureUniform(
        { format: RGFormat, minFilter: LinearFilter, magFilter: LinearFilter },
        () => textures.outlines[name],
      ),
    );
    const distanceUV = flipY(uv.mul(pass.toDistanceUV)).toVar();
    const inkOf = (map: TextureNode): Float =>
      unpackInk(map.sample(distanceUV).level(float(0)).toVar(), pass.lineSharpness);
    const ink = inkOf(solids).toVar();
    If(pass.ghostLines.greaterThan(0), () => void ink.assign(max(ink, pass.ghostLines.mul(inkOf(ghosts)))));
    ink.mulAssign(pass.outline);
    alpha.addAssign(ink.mul(max(alpha.oneMinus(), 0)));
    pixel.line = ink.div(safeAlpha(alpha)).toVar();
  }
  if (recipe.has("invert")) {
    const lookBeforeInk = lookOf(stepsIn(recipe).filter(comesBeforeInk));
    const inverted = float(0).toVar();
    If(
      pixel.line.mul(pass.invertDistance).greaterThan(0),
      () => void inverted.assign(pixel.line.mul(isDarkAround(lookBeforeInk))),
    );
    pixel.line.subAssign(inverted);
    pixel.invertedLine = inverted;
  }
  pixel.white = float(alpha.greaterThan(0)).toVar();

  const result = lookOf(stepsIn(recipe))(pixel).xyz.toVar();
  If(alpha.lessThan(1), () => void result.assign(min(result, ceiling(pixel.color))));
  if (textures.readOriginal && recipe.has("original")) {
    const unconverted = textureUniform(samplingOf(textures.readOriginal()), textures.readOriginal);
    If(
      pass.intensity.lessThan(1),
      () => void original.assign(colorOf(finite(unconverted.load(ivec2(screenCoordinate))), state, recipe)),
    );
  }
  const weight = pass.intensity.toVar();
  If(alpha.notEqual(texel.w), () => {
    const added = weight.mul(alpha).toVar();
    alpha.assign(mix(texel.w, alpha, weight));
    weight.assign(added.div(max(alpha, 1e-6)));
  });
  const color = blend(original, result, weight);
  const stored = recipe.has("toScreen")
    ? color
    : colorConverterOf(recipe, () => state.encoding).fromDisplay(color);
  return vec4(stored.mul(safeAlpha(alpha)), alpha);
}
