import { vec4 } from "three/tsl";
import { type Node, type Renderer, RenderTarget } from "three/webgpu";
import { type Sample, sampleHeight, sampleWidth } from "../../core/adaptive/AdaptiveFormula.js";
import type { PassState } from "../../core/passes/PassState.js";
import { unbindReadFramebuffer } from "../internals/readback.js";
import { followRecipe } from "./followRecipe.js";
import { colorOf, readTexel } from "./input.js";
import { QuadDraw } from "./QuadDraw.js";

/** Draws a small copy of a node for the adaptive formula, and reads it back without stalling the GPU. */
export class NodeSampler {
  private readonly draw: QuadDraw;

  constructor(input: Node, state: PassState) {
    const source = { recipeOn: () => state.source };
    this.draw = new QuadDraw(
      (builder) => {
        const recipe = followRecipe(builder, source);
        const texel = readTexel(input);
        return vec4(colorOf(texel, state, recipe), texel.w);
      },
      new RenderTarget(sampleWidth, sampleHeight, { depthBuffer: false }),
    );
  }

  async read(renderer: Renderer): Promise<Sample> {
    this.draw.render(renderer);
    const reading = renderer.readRenderTargetPixelsAsync(this.draw.target, 0, 0, sampleWidth, sampleHeight);
    unbindReadFramebuffer(renderer);
    try {
      return await reading;
    } catch (error) {
      // A read is aborted when its device is lost or destroyed.
      if ((error as Error | undefined)?.name === "AbortError") return undefined;
      throw error;
    }
  }

  dispose(): void {
    this.draw.dispose();
  }
}
