import {
  Color,
  FloatType,
  HalfFloatType,
  type Texture,
  UnsignedInt5999Type,
  Vector2,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { maxHalfFloat } from "../core/srgb.js";
import type { Rectangle } from "../core/stills/readFramebuffer.js";
import { readFramebuffer } from "../core/stills/readFramebuffer.js";
import { isOnScreen } from "./internals/destination.js";

/** three's `UnsignedInt101111Type`, which older versions do not export. */
const packedFloatType = 35899;

export function isFloatTexture({ type }: Texture): boolean {
  return (
    type === HalfFloatType || type === FloatType || type === UnsignedInt5999Type || type === packedFloatType
  );
}

export const canDrawFloats = ({ extensions }: WebGLRenderer): boolean =>
  extensions.has("EXT_color_buffer_float") || extensions.has("EXT_color_buffer_half_float");

/** Whether `drawingBufferStorage` has given the canvas half floats. */
export function hasHDRCanvas(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext() as WebGL2RenderingContext & { drawingBufferFormat?: number };
  return gl.drawingBufferFormat === gl.RGBA16F;
}

/** Returns the largest value that the current render target or the canvas can store. */
export function drawMaxValue(renderer: WebGLRenderer): number {
  const target = renderer.getRenderTarget();
  return (target && !isOnScreen(renderer) ? isFloatTexture(target.texture) : hasHDRCanvas(renderer))
    ? maxHalfFloat
    : 1;
}

/** Writes the current scissor, in pixels, and returns whether the scissor test is on. */
export function currentScissor(renderer: WebGLRenderer, result: Vector4): boolean {
  const target = renderer.getRenderTarget();
  if (target) result.copy(target.scissor).floor();
  else renderer.getScissor(result).multiplyScalar(renderer.getPixelRatio()).round();
  return target?.scissorTest ?? renderer.getScissorTest();
}

/**
 * Writes the current viewport in pixels. A renderer that has never been resized reports none, so its default viewport
 * is used.
 */
export function currentViewport(renderer: WebGLRenderer, result: Vector4): Vector4 {
  renderer.getCurrentViewport(result).floor();
  return result.width === 0 && !renderer.getRenderTarget() ? renderer.getViewport(result) : result;
}

/** Returns the GL clear colour, or transparent black if the context is lost. */
export function glClearColor(renderer: WebGLRenderer): Vector4 {
  const gl = renderer.getContext();
  return new Vector4().fromArray(gl.getParameter(gl.COLOR_CLEAR_VALUE) ?? [0, 0, 0, 0]);
}

const attributesByRenderer = /* @__PURE__ */ new WeakMap<WebGLRenderer, WebGLContextAttributes>();

/** Returns the context attributes. They are cached, because each query allocates and a lost context reports none. */
export function contextAttributes(renderer: WebGLRenderer): WebGLContextAttributes {
  const attributes = attributesByRenderer.get(renderer) ?? renderer.getContextAttributes();
  if (attributes) attributesByRenderer.set(renderer, attributes);
  return attributes ?? {};
}

/** Tells whether the canvas, and so every buffer drawn for it, uses premultiplied alpha. */
export const isPremultiplied = (renderer: WebGLRenderer): boolean =>
  contextAttributes(renderer).premultipliedAlpha ?? true;

/** Binds a render target while `draw` runs, and restores the previous one even if `draw` throws. */
export function withRenderTarget<Result>(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  draw: () => Result,
): Result {
  const previous = renderer.getRenderTarget();
  const face = renderer.getActiveCubeFace();
  const level = renderer.getActiveMipmapLevel();
  renderer.setRenderTarget(target);
  try {
    return draw();
  } finally {
    renderer.setRenderTarget(previous, face, level);
  }
}

/** Returns the size of the bound target's active mip level, or of the canvas, in whole pixels. */
export function currentSize(renderer: WebGLRenderer): Vector2 {
  const target = renderer.getRenderTarget();
  const level = renderer.getActiveMipmapLevel();
  return target
    ? new Vector2(target.width >> level, target.height >> level)
    : renderer.getDrawingBufferSize(new Vector2());
}

const clearColor = /* @__PURE__ */ new Color();

/** Clears the bound target to transparent black, whatever the renderer's clear colour is. */
export function clearToZero(renderer: WebGLRenderer, clearsDepth: boolean): void {
  const alpha = renderer.getClearAlpha();
  renderer.getClearColor(clearColor);
  renderer.setClearColor(0, 0);
  // A material that writes no colour leaves the mask off, and that would stop the clear.
  renderer.state.buffers.color.setMask(true);
  renderer.state.buffers.depth.setMask(true);
  renderer.clear(true, clearsDepth, clearsDepth);
  renderer.setClearColor(clearColor, alpha);
}

/** Reads a part of an 8-bit target. */
export function readTarget(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget,
  area: Rectangle,
  colorSpace: string,
): ImageData {
  return withRenderTarget(renderer, target, () =>
    readFramebuffer(renderer.getContext(), target, area, colorSpace),
  );
}
