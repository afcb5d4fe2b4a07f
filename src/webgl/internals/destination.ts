import {
  UnsignedByteType,
  UnsignedShortType,
  type Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { Encoding } from "../../core/Encoding.js";
import { requireInternals } from "../../core/messages.js";

/** three treats a target with this flag as it does the canvas: it tone maps, encodes and then blends. */
type Flagged = WebGLRenderTarget & { isXRRenderTarget?: boolean };

/** Makes a target receive exactly what a canvas of this colour space would. */
export function imitateCanvas(renderer: WebGLRenderer, target: Flagged, colorSpace: string): void {
  const { texture } = target;
  target.isXRRenderTarget = true;
  texture.colorSpace = colorSpace;
  // Otherwise the hardware would encode a second time.
  if (texture.type === UnsignedByteType) texture.internalFormat = "RGBA8";
  if (texture.type !== UnsignedShortType) return;
  // three looks an internal format up by its name on the context.
  Object.assign(renderer.getContext(), { RGBA16_EXT: 0x805b });
  texture.internalFormat = "RGBA16_EXT" as never;
}

/** The colour space of the canvas or its stand-in, or `undefined` if an ordinary target is bound. */
export function displayColorSpace(renderer: WebGLRenderer): string | undefined {
  const target: Flagged | null = renderer.getRenderTarget();
  if (!target) return renderer.outputColorSpace;
  return target.isXRRenderTarget ? target.texture.colorSpace : undefined;
}

export const isOnScreen = (renderer: WebGLRenderer): boolean => displayColorSpace(renderer) !== undefined;

/** That of what a shader puts out now. */
export function drawEncoding(renderer: WebGLRenderer): Encoding {
  return isOnScreen(renderer) ? Encoding.display : Encoding.working(renderer.outputColorSpace);
}

/**
 * Sets the GL viewport and scissor in pixels, unseen by the renderer's getters, until the next change of target.
 * Such a change floors the fractions that `setViewport` and `setScissor` had rounded, so this also undoes that.
 */
export function overrideViewport(renderer: WebGLRenderer, viewport: Vector4, scissor: Vector4): void {
  renderer.state.viewport(viewport);
  renderer.state.scissor(scissor);
}

interface Framebuffers {
  __webglFramebuffer: WebGLFramebuffer;
  __webglMultisampledFramebuffer?: WebGLFramebuffer;
}

export const framebuffersOf = ({ properties }: WebGLRenderer, target: WebGLRenderTarget): Framebuffers =>
  properties.get(target) as Framebuffers;

/** GL can read from a multisampled canvas, but not from such a target. So this resolves the bound one for `read`. */
export function withResolvedSamples(renderer: WebGLRenderer, read: () => void): void {
  const target = renderer.getRenderTarget();
  const framebuffers = target && framebuffersOf(renderer, target);
  const multisampled = framebuffers?.__webglMultisampledFramebuffer;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  if (target && multisampled) {
    const { width, height } = target;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, multisampled);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffers.__webglFramebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffers.__webglFramebuffer);
  }
  read();
  if (multisampled) gl.bindFramebuffer(gl.FRAMEBUFFER, multisampled);
}

/** While `draw` runs, a copy from the framebuffer, as three's `Lensflare` makes, works as it would from the canvas. */
export function withResolvedCopies(renderer: WebGLRenderer, draw: () => void): void {
  const { copyFramebufferToTexture } = renderer;
  renderer.copyFramebufferToTexture = (...parameters) =>
    withResolvedSamples(renderer, () => copyFramebufferToTexture.apply(renderer, parameters));
  try {
    draw();
  } finally {
    renderer.copyFramebufferToTexture = copyFramebufferToTexture;
  }
}

type Redirect = [seen: WebGLRenderTarget | null, actual: WebGLRenderTarget | null];
const redirects = /* @__PURE__ */ new WeakMap<object, Redirect | undefined>();

/**
 * A render to the canvas may pass through the renderer's own output buffer and effects, and one to a target does not.
 * three decides that before it fetches the render's list. So while `draw` runs, each render is set up as if for
 * `seen`, and then goes to `actual`.
 */
export function renderAsIf(renderer: WebGLRenderer, [seen, actual]: Redirect, draw: () => void): void {
  const { renderLists } = renderer;
  if (!redirects.has(renderLists)) {
    requireInternals({ "renderLists.get": renderLists?.get });
    const { get } = renderLists;
    renderLists.get = (scene, depth) => {
      const redirect = redirects.get(renderLists);
      if (redirect?.[0] === renderer.getRenderTarget()) renderer.setRenderTarget(redirect[1]);
      return get.call(renderLists, scene, depth);
    };
  }
  const outer = redirects.get(renderLists);
  redirects.set(renderLists, [seen, actual]);
  renderer.setRenderTarget(seen);
  try {
    draw();
  } finally {
    redirects.set(renderLists, outer);
    // A lost context starts no render.
    if (renderer.getRenderTarget() === seen) renderer.setRenderTarget(actual);
  }
}
