import type { TextureDataType } from "three";
import { RedFormat, UnsignedByteType, type Vector4, type WebGLRenderer, type WebGLRenderTarget } from "three";
import { Encoding } from "../../core/Encoding.js";
import { perRenderer } from "../../core/perRenderer.js";
import { listen } from "./hooks.js";

/**
 * three treats a render target with this flag like the canvas: it tone maps and encodes in the material, and then
 * blends.
 */
type Flagged = WebGLRenderTarget & { isXRRenderTarget?: boolean };

/** Ten bits per colour channel, and two of alpha. three has no constant for it, but looks a name up on the context. */
export const tenBitType = "UNSIGNED_INT_2_10_10_10_REV" as unknown as TextureDataType;

/** Makes a target receive exactly what a canvas of this colour space would. */
export function imitateCanvas(target: Flagged, colorSpace: string): void {
  const { texture } = target;
  target.isXRRenderTarget = true;
  texture.colorSpace = colorSpace;
  // Without this format, the GPU would encode to sRGB a second time.
  if (texture.type === UnsignedByteType)
    texture.internalFormat = texture.format === RedFormat ? "R8" : "RGBA8";
  if (texture.type === tenBitType) texture.internalFormat = "RGB10_A2";
}

/**
 * Returns the colour space of the canvas or of a target that imitates it, or `undefined` if an ordinary target is
 * bound.
 */
export function displayColorSpace(renderer: WebGLRenderer): string | undefined {
  const target: Flagged | null = renderer.getRenderTarget();
  if (!target) return renderer.outputColorSpace;
  return target.isXRRenderTarget ? target.texture.colorSpace : undefined;
}

export const isOnScreen = (renderer: WebGLRenderer): boolean => displayColorSpace(renderer) !== undefined;

/** Returns the encoding of a material's output to the current render target. */
export function drawEncoding(renderer: WebGLRenderer): Encoding {
  return isOnScreen(renderer) ? Encoding.display : Encoding.working(renderer.outputColorSpace);
}

/**
 * Sets the GL viewport and scissor in pixels, without changing the renderer's settings, until the render target next
 * changes. It also corrects three's rounding: `setRenderTarget` floors the values that `setViewport` and `setScissor`
 * round.
 */
export function overrideViewport(renderer: WebGLRenderer, viewport: Vector4, scissor?: Vector4): void {
  renderer.state.viewport(viewport);
  if (scissor) renderer.state.scissor(scissor);
}

type Redirect = [seen: WebGLRenderTarget | null, actual: WebGLRenderTarget | null];

const redirectOf = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const state: { redirect?: Redirect } = {};
  listen(renderer, "renderLists.get", (get) => (scene, depth) => {
    if (state.redirect?.[0] === renderer.getRenderTarget()) renderer.setRenderTarget(state.redirect[1]);
    return get(scene, depth);
  });
  return state;
});

/**
 * Runs `draw` so that each render is set up as if `seen` were bound, but goes to `actual`. A render to the canvas may
 * use the renderer's output buffer and effects, while one to a target does not, and three decides that before it
 * fetches the render list.
 */
export function renderAsIf(renderer: WebGLRenderer, [seen, actual]: Redirect, draw: () => void): void {
  const state = redirectOf(renderer);
  const outer = state.redirect;
  state.redirect = [seen, actual];
  renderer.setRenderTarget(seen);
  try {
    draw();
  } finally {
    state.redirect = outer;
    // With a lost context no render starts, so the target has not been switched.
    if (renderer.getRenderTarget() === seen) renderer.setRenderTarget(actual);
  }
}
