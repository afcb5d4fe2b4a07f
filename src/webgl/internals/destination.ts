import type { TextureDataType } from "three";
import {
  RedFormat,
  type Texture,
  UnsignedByteType,
  type Vector2Like,
  type Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { Encoding } from "../../core/Encoding.js";
import { requireInternals } from "../../core/messages.js";
import { isFloatTexture } from "../rendererState.js";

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

interface Framebuffers {
  __webglFramebuffer: WebGLFramebuffer;
  __webglMultisampledFramebuffer?: WebGLFramebuffer;
}

export const framebuffersOf = ({ properties }: WebGLRenderer, target: WebGLRenderTarget): Framebuffers =>
  properties.get(target) as Framebuffers;

/**
 * Resolves the bound target's MSAA samples while `read` runs. GL can read from a multisampled canvas, but not from a
 * multisampled target.
 */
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

/**
 * Replaces `copyFramebufferToTexture` while a scene renders to a stand-in for the canvas. three's `Lensflare` copies into an
 * 8-bit texture, which GL allows neither from a multisampled target nor from a wider one. A blit converts between formats.
 */
export function blitFramebufferToTexture(
  renderer: WebGLRenderer,
  texture: Texture,
  position?: Vector2Like | null,
): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const [x, y] = [Math.trunc(position?.x ?? 0), Math.trunc(position?.y ?? 0)];
  const { width, height } = texture.image as { width: number; height: number };
  // A `Lensflare` gives its texture the target's type, but three knows no texture format for ten bits.
  if (!isFloatTexture(texture)) texture.type = UnsignedByteType;
  renderer.initTexture(texture);
  const { __webglTexture } = renderer.properties.get(texture) as { __webglTexture: WebGLTexture };
  const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  const copy = gl.createFramebuffer();
  const hasScissor = gl.isEnabled(gl.SCISSOR_TEST);
  withResolvedSamples(renderer, () => {
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, __webglTexture, 0);
    gl.disable(gl.SCISSOR_TEST);
    gl.blitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    if (hasScissor) gl.enable(gl.SCISSOR_TEST);
  });
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(copy);
}

type Redirect = [seen: WebGLRenderTarget | null, actual: WebGLRenderTarget | null];
const redirects = /* @__PURE__ */ new WeakMap<object, Redirect | undefined>();

/**
 * Runs `draw` so that each render is set up as if `seen` were bound, but goes to `actual`. A render to the canvas may
 * use the renderer's output buffer and effects, while one to a target does not, and three decides that before it
 * fetches the render list.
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
    // With a lost context no render starts, so the target has not been switched.
    if (renderer.getRenderTarget() === seen) renderer.setRenderTarget(actual);
  }
}
