import { type IUniform, type Texture, type WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/sample.frag?raw";
import { type Sample, sampleHeight, sampleWidth } from "../../core/adaptive/AdaptiveFormula.js";
import type { Recipe } from "../../core/Recipe.js";
import { withRenderTarget } from "../rendererState.js";
import { ScreenDraw } from "./ScreenDraw.js";

/** Draws a small copy of the frame for the adaptive formula, and reads it back without stalling the GPU. */
export class WebGLSampler {
  private readonly target = new WebGLRenderTarget(sampleWidth, sampleHeight, { depthBuffer: false });
  private readonly screen: ScreenDraw;
  private readonly bytes = new Uint8Array(4 * sampleWidth * sampleHeight);

  constructor(uniforms: Record<string, IUniform>) {
    this.screen = new ScreenDraw(stage, uniforms);
  }

  async read(renderer: WebGLRenderer, frame: Texture, source: Recipe): Promise<Sample> {
    const { target, bytes } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    // three would keep waiting on a null fence, and raise GL errors once the context is back.
    if (gl.isContextLost()) return undefined;
    try {
      await withRenderTarget(renderer, target, () => {
        this.screen.draw(renderer, frame, source);
        const reading = renderer.readRenderTargetPixelsAsync(target, 0, 0, sampleWidth, sampleHeight, bytes);
        // Older versions of three leave the buffer bound while they wait, which breaks the user's own reads.
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
        return reading;
      });
      return bytes;
    } catch (error) {
      if (gl.isContextLost()) return undefined;
      throw error;
    }
  }

  dispose(): void {
    this.target.dispose();
    this.screen.dispose();
  }
}
