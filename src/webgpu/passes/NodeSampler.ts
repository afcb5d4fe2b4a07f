import { Fn, vec4 } from "three/tsl";
import {
  type Node,
  type NodeBuilder,
  NodeMaterial,
  QuadMesh,
  type Renderer,
  RenderTarget,
} from "three/webgpu";
import { type Sample, sampleHeight, sampleWidth } from "../../core/adaptive/AdaptiveFormula.js";
import type { PassState } from "../../core/passes/PassState.js";
import { unbindReadFramebuffer } from "../internals/targets.js";
import { withRenderTarget } from "../rendererState.js";
import { followRecipe } from "./followRecipe.js";
import { colorOf, readTexel } from "./input.js";

/** Draws a small copy of a node for the adaptive formula, and reads it back without stalling the GPU. */
export class NodeSampler {
  private readonly target = new RenderTarget(sampleWidth, sampleHeight, { depthBuffer: false });
  private readonly material = new NodeMaterial();
  private readonly quad = new QuadMesh(this.material);

  constructor(input: Node, state: PassState) {
    const source = { recipeOn: () => state.source };
    this.material.fragmentNode = Fn((builder: NodeBuilder) => {
      const recipe = followRecipe(builder, source);
      const texel = readTexel(input);
      return vec4(colorOf(texel, state, recipe), texel.w);
    })();
  }

  async read(renderer: Renderer): Promise<Sample> {
    const { target } = this;
    withRenderTarget(renderer, target, () => this.quad.render(renderer));
    const reading = renderer.readRenderTargetPixelsAsync(target, 0, 0, sampleWidth, sampleHeight);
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
    this.target.dispose();
    this.material.dispose();
  }
}
