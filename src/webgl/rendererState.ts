import {
  FloatType,
  HalfFloatType,
  type Texture,
  UnsignedInt5999Type,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { maxHalfFloat } from "../core/srgb.js";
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

/** The largest value that a draw can show now. */
export function drawMaxValue(renderer: WebGLRenderer): number {
  const target = renderer.getRenderTarget();
  return (target && !isOnScreen(renderer) ? isFloatTexture(target.texture) : hasHDRCanvas(renderer))
    ? maxHalfFloat
    : 1;
}

/** Writes the current scissor, in pixels, and returns whether the scissor test is on. */
export function currentScissor(renderer: WebGLRenderer, result: Vector4): boolean {
  const target = renderer.getRenderTarget();
  if (target) result.copy(target.scissor);
  else renderer.getScissor(result).multiplyScalar(renderer.getPixelRatio()).round();
  return target?.scissorTest ?? renderer.getScissorTest();
}

/** In pixels. A renderer that has never been sized reports no current viewport. */
export function currentViewport(renderer: WebGLRenderer, result: Vector4): Vector4 {
  renderer.getCurrentViewport(result);
  return result.width === 0 && !renderer.getRenderTarget() ? renderer.getViewport(result) : result;
}

/** A lost context reports none. */
export function glClearColor(renderer: WebGLRenderer): Vector4 {
  const gl = renderer.getContext();
  return new Vector4().fromArray(gl.getParameter(gl.COLOR_CLEAR_VALUE) ?? [0, 0, 0, 0]);
}

const attributesByRenderer = /* @__PURE__ */ new WeakMap<WebGLRenderer, WebGLContextAttributes>();

/** They never change, but a lost context reports none, and each call makes a new object. */
export function contextAttributes(renderer: WebGLRenderer): WebGLContextAttributes {
  const attributes = attributesByRenderer.get(renderer) ?? renderer.getContextAttributes();
  if (attributes) attributesByRenderer.set(renderer, attributes);
  return attributes ?? {};
}

/** Whether the canvas holds premultiplied colour, and so does each buffer that is drawn for it. */
export const isPremultiplied = (renderer: WebGLRenderer): boolean =>
  contextAttributes(renderer).premultipliedAlpha ?? true;

/** Binds a target while `draw` runs, and then the one that was bound, also after a throw. */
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
