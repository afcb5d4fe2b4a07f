import {
  DepthStencilFormat,
  DepthTexture,
  RedFormat,
  type Texture,
  UnsignedInt248Type,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { withRenderTarget } from "../rendererState.js";
import { framebuffersOf } from "./destination.js";

/** In the format of the depth buffer that three gives a target. */
export function createDepthTexture(hasStencil: boolean): DepthTexture {
  const texture = new DepthTexture(1, 1);
  return hasStencil
    ? Object.assign(texture, { format: DepthStencilFormat, type: UnsignedInt248Type })
    : texture;
}

/** Makes a texture of a target's depth, which three can copy only if it is one already. */
export class DepthCopy {
  private target: WebGLRenderTarget | undefined;

  of(renderer: WebGLRenderer, source: WebGLRenderTarget): Texture | null {
    const { width, height, depthBuffer, stencilBuffer } = source;
    if (source.depthTexture || !depthBuffer) return source.depthTexture;
    this.target ??= new WebGLRenderTarget(1, 1, {
      format: RedFormat,
      stencilBuffer,
      depthTexture: createDepthTexture(stencilBuffer),
    });
    const { target } = this;
    target.setSize(width, height);
    withRenderTarget(renderer, target, () => {
      const gl = renderer.getContext() as WebGL2RenderingContext;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffersOf(renderer, source).__webglFramebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffersOf(renderer, target).__webglFramebuffer);
    });
    return target.depthTexture;
  }

  dispose(): void {
    this.target?.dispose();
    this.target = undefined;
  }
}
