import type { Vector2Like } from "three";
import { type Texture, UnsignedByteType, type WebGLRenderer, type WebGLRenderTarget } from "three";
import { perRenderer } from "../../core/perRenderer.js";
import { isFloatTexture } from "../rendererState.js";
import { listen } from "./hooks.js";

interface Framebuffers {
  __webglFramebuffer: WebGLFramebuffer;
  __webglMultisampledFramebuffer?: WebGLFramebuffer;
}

const framebuffersOf = ({ properties }: WebGLRenderer, target: WebGLRenderTarget): Framebuffers =>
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
 * Does the work of `copyFramebufferToTexture` for a target that stands in for the canvas. three's `Lensflare` copies into an
 * 8-bit texture, which GL allows neither from a multisampled target nor from a wider one. A blit converts between formats.
 */
function blitFramebufferToTexture(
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

const blittedTargets = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const targets = new WeakSet<object>();
  listen(renderer, "copyFramebufferToTexture", (copy) => (texture, position, level) => {
    if (targets.has(renderer.getRenderTarget() ?? renderer))
      blitFramebufferToTexture(renderer, texture, position);
    else copy(texture, position, level);
  });
  return targets;
});

/** Makes `copyFramebufferToTexture` work on a target as it does on the canvas. */
export function allowFramebufferCopies(renderer: WebGLRenderer, target: WebGLRenderTarget): void {
  blittedTargets(renderer).add(target);
}
