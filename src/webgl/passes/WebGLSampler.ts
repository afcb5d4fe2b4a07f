import { type Texture, type WebGLRenderer, WebGLRenderTarget } from "three";
import { sampleHeight, sampleWidth } from "../../core/adaptive/AdaptiveFormula.js";
import { ScreenDraw } from "./ScreenDraw.js";

/** Draws a frame small and reads it back without waiting for the GPU, for the adaptive formula. */
export class WebGLSampler {
  readonly #target = new WebGLRenderTarget(sampleWidth, sampleHeight, { depthBuffer: false });
  readonly #screen = new ScreenDraw();
  readonly #bytes = new Uint8Array(4 * sampleWidth * sampleHeight);

  async read(renderer: WebGLRenderer, source: Texture, sourceIsLinear: boolean): Promise<Uint8Array> {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    // three would keep waiting on a null fence, and raise GL errors once the context is back.
    if (gl.isContextLost()) throw new Error("The context is lost.");
    const destination = renderer.getRenderTarget();
    const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    renderer.setRenderTarget(this.#target);
    this.#screen.draw(renderer, source, sourceIsLinear);
    const reading = renderer.readRenderTargetPixelsAsync(
      this.#target,
      0,
      0,
      sampleWidth,
      sampleHeight,
      this.#bytes,
    );
    // Older versions of three leave the buffer bound while they wait, which breaks the user's own reads.
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    renderer.setRenderTarget(destination, face, level);
    await reading;
    return this.#bytes;
  }

  dispose(): void {
    this.#target.dispose();
    this.#screen.dispose();
  }
}
