import {
  ColorManagement,
  FloatType,
  HalfFloatType,
  LinearSRGBColorSpace,
  type Texture,
  UnsignedInt5999Type,
  type Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { hdrCeiling } from "../../core/srgb.js";

/** three treats a target with this flag as it does the canvas: it tone maps, encodes and then blends. */
type Flagged = WebGLRenderTarget & { isXRRenderTarget?: boolean };

/** Makes an 8-bit target receive exactly the bytes that a canvas of this colour space would. */
export function imitateCanvas(target: Flagged, colorSpace: string): void {
  target.isXRRenderTarget = true;
  target.texture.colorSpace = colorSpace;
  // Otherwise the hardware would encode a second time.
  target.texture.internalFormat = "RGBA8";
}

/** The colour space of the canvas or its stand-in, or `undefined` if an ordinary target is bound. */
export function displayColorSpace(renderer: WebGLRenderer): string | undefined {
  const target: Flagged | null = renderer.getRenderTarget();
  if (!target) return renderer.outputColorSpace;
  return target.isXRRenderTarget ? target.texture.colorSpace : undefined;
}

/** Whether a shader that draws now must write linear values, rather than encoded ones. */
export function drawsLinear(renderer: WebGLRenderer): boolean {
  return (displayColorSpace(renderer) ?? ColorManagement.workingColorSpace) === LinearSRGBColorSpace;
}

/** three's `UnsignedInt101111Type`, which older versions do not export. */
const packedFloatType = 35899;

export function holdsFloats({ type }: Texture): boolean {
  return (
    type === HalfFloatType || type === FloatType || type === UnsignedInt5999Type || type === packedFloatType
  );
}

/** The largest value that a draw can store now. */
export function drawCeiling(renderer: WebGLRenderer): number {
  const target = renderer.getRenderTarget();
  return target && holdsFloats(target.texture) ? hdrCeiling : 1;
}

/**
 * Sets the GL viewport and scissor in pixels, unseen by the renderer's getters, until the next change of target.
 * Such a change floors the fractions that `setViewport` and `setScissor` had rounded, so this also undoes that.
 */
export function overrideRegion(renderer: WebGLRenderer, viewport: Vector4, scissor: Vector4): void {
  renderer.state.viewport(viewport);
  renderer.state.scissor(scissor);
}
