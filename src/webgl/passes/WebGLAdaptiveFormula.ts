import { type WebGLRenderer, WebGLRenderTarget } from "three";
import stage from "../../../shaders/sample.frag?raw";
import {
  AdaptiveFormula,
  type Sample,
  sampleHeight,
  sampleWidth,
} from "../../core/adaptive/AdaptiveFormula.js";
import { withRenderTarget } from "../rendererState.js";
import type { PassShaders } from "./ScreenDraw.js";
import { ScreenDraw } from "./ScreenDraw.js";

/** Draws a small copy of the frame for the adaptive formula, and reads it back without stalling the GPU. */
export class WebGLAdaptiveFormula extends AdaptiveFormula<WebGLRenderer> {
  private readonly target = new WebGLRenderTarget(sampleWidth, sampleHeight, { depthBuffer: false });
  private readonly screen: ScreenDraw;
  private readonly bytes = new Uint8Array(4 * sampleWidth * sampleHeight);

  constructor(private readonly pass: PassShaders) {
    super();
    this.screen = new ScreenDraw(stage, pass.shaderUniforms);
  }

  protected async read(renderer: WebGLRenderer): Promise<Sample> {
    const { target, bytes } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    // three would keep waiting on a null fence, and raise GL errors once the context is back.
    if (gl.isContextLost()) return undefined;
    try {
      await withRenderTarget(renderer, target, () => {
        this.screen.draw(renderer, this.pass.shaderUniforms.noirInput.value, this.pass.source);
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

  override dispose(): void {
    super.dispose();
    this.target.dispose();
    this.screen.dispose();
  }
}
