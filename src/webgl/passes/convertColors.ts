import { type DataTexture, HalfFloatType, type WebGLRenderer, WebGLRenderTarget } from "three";
import convert from "../../../shaders/pass.glsl?raw";
import stage from "../../../shaders/screen.frag?raw";
import { Encoding } from "../../core/Encoding.js";
import type { NoirProperties } from "../../core/look/options.js";
import { noScene } from "../../core/passes/ViewportTable.js";
import { requireContext } from "../../core/stills/readFramebuffer.js";
import { joinLines } from "../glsl.js";
import { canDrawFloats, withRenderTarget } from "../rendererState.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { WebGLPass } from "./WebGLPass.js";

/** The `ConvertColors` of a `WebGLRenderer`. */
export async function convertColors(
  renderer: WebGLRenderer,
  look: NoirProperties,
  colors: DataTexture,
): Promise<Uint16Array> {
  requireContext(renderer.getContext());
  if (!canDrawFloats(renderer))
    throw new Error("three-noir: a LUT needs a GPU that can render to half floats.");
  const { width, height } = colors.image;
  const target = new WebGLRenderTarget(width, height, { type: HalfFloatType, depthBuffer: false });
  const pass = new WebGLPass(look);
  const screen = new ScreenDraw(joinLines(convert, stage), pass.shaderUniforms);
  try {
    pass.update(renderer, target, Encoding.display, noScene);
    withRenderTarget(renderer, target, () => screen.draw(renderer, colors, pass.drawRecipe));
    const results = new Uint16Array(4 * width * height);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, results);
    requireContext(renderer.getContext());
    return results;
  } finally {
    for (const owned of [target, pass, screen]) owned.dispose();
  }
}
