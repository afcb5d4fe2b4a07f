import { Fn } from "three/tsl";
import type { NodeBuilder, Renderer } from "three/webgpu";
import { HalfFloatType, NodeMaterial, QuadMesh, RenderTarget } from "three/webgpu";
import type { Vec4 } from "../nodes/uniforms.js";
import { withRenderTarget } from "../rendererState.js";

export const createFloatTarget = (): RenderTarget =>
  new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Draws a TSL function over a render target. */
export class QuadDraw {
  private readonly material = new NodeMaterial();
  private readonly quad = new QuadMesh(this.material);

  constructor(
    color: (builder: NodeBuilder) => Vec4,
    readonly target = createFloatTarget(),
  ) {
    this.material.fragmentNode = Fn((builder: NodeBuilder) => color(builder))();
  }

  /** Draws, after resizing the target if a size is given. */
  render(renderer: Renderer, width?: number, height?: number): void {
    if (width && height) this.target.setSize(width, height);
    withRenderTarget(renderer, this.target, () => this.quad.render(renderer));
  }

  dispose(): void {
    this.target.dispose();
    this.material.dispose();
  }
}
