import { Fn, vec4 } from "three/tsl";
import { type Node, NodeMaterial, QuadMesh, type Renderer, RenderTarget } from "three/webgpu";
import { type FrameSampler, sampleHeight, sampleWidth } from "../core/adaptive/AdaptiveFormula.js";
import { unbindReadFramebuffer } from "./internals.js";
import { readInput } from "./look.js";

/** Draws a node small and reads it back without waiting for the GPU, for the adaptive formula. */
export class NodeSampler implements FrameSampler {
  /** The renderer of the frame being drawn. */
  renderer!: Renderer;
  readonly #target = new RenderTarget(sampleWidth, sampleHeight, { depthBuffer: false });
  readonly #material = new NodeMaterial();
  readonly #quad = new QuadMesh(this.#material);

  constructor(input: Node) {
    this.#material.fragmentNode = Fn(() => {
      const { color, alpha } = readInput(input);
      return vec4(color, alpha);
    })();
  }

  async read(): Promise<ArrayLike<number>> {
    const { renderer } = this;
    const target = this.#target;
    const destination = renderer.getRenderTarget();
    renderer.setRenderTarget(target);
    this.#quad.render(renderer);
    renderer.setRenderTarget(destination);
    const reading = renderer.readRenderTargetPixelsAsync(target, 0, 0, sampleWidth, sampleHeight);
    unbindReadFramebuffer(renderer);
    return reading;
  }

  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }
}
