import { vec4 } from "three/tsl";
import { type Node, type Renderer, RenderTarget } from "three/webgpu";
import {
  AdaptiveFormula,
  type Sample,
  sampleHeight,
  sampleWidth,
} from "../../core/adaptive/AdaptiveFormula.js";
import type { PassState } from "../../core/passes/PassState.js";
import { unbindReadFramebuffer } from "../internals/readback.js";
import { followRecipe } from "./followRecipe.js";
import { colorOf, readTexel } from "./input.js";
import { QuadDraw } from "./QuadDraw.js";

/** Draws a small copy of a node for the adaptive formula, and reads it back without stalling the GPU. */
export class NodeAdaptiveFormula extends AdaptiveFormula<Renderer> {
  private readonly sample: QuadDraw;

  constructor(input: Node, state: PassState) {
    super();
    const source = { recipeOn: () => state.source };
    this.sample = new QuadDraw(
      (builder) => {
        const recipe = followRecipe(builder, source);
        const texel = readTexel(input);
        return vec4(colorOf(texel, state, recipe), texel.w);
      },
      new RenderTarget(sampleWidth, sampleHeight, { depthBuffer: false }),
    );
  }

  protected async read(renderer: Renderer): Promise<Sample> {
    this.sample.render(renderer);
    const reading = renderer.readRenderTargetPixelsAsync(this.sample.target, 0, 0, sampleWidth, sampleHeight);
    unbindReadFramebuffer(renderer);
    try {
      return await reading;
    } catch (error) {
      // A read is aborted when its device is lost or destroyed.
      if ((error as Error | undefined)?.name === "AbortError") return undefined;
      throw error;
    }
  }

  override dispose(): void {
    super.dispose();
    this.sample.dispose();
  }
}
