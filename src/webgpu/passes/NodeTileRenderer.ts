import type { Camera, Object3D, Renderer } from "three/webgpu";
import { RenderTarget } from "three/webgpu";
import { withOverrides } from "../../core/overrides.js";
import type { TilePass, TileRenderer } from "../../core/passes/renderStill.js";
import { copyToCanvas } from "../internals/readback.js";
import { withRenderTarget } from "../rendererState.js";

/** Renders the tiles of a still on a `WebGPURenderer`. */
export class NodeTileRenderer implements TileRenderer {
  readonly colorSpace: string;
  private readonly target = new RenderTarget(1, 1, { depthBuffer: false });
  private readonly canvas = new OffscreenCanvas(1, 1);

  constructor(
    private readonly renderer: Renderer,
    readonly pass: TilePass,
  ) {
    this.colorSpace = renderer.outputColorSpace;
  }

  render(scene: Object3D, camera: Camera, width: number, height: number): OffscreenCanvas {
    const { renderer, target, canvas } = this;
    const output = renderer.getOutputRenderTarget();
    target.setSize(width, height);
    Object.assign(canvas, { width, height });
    withOverrides((override) => {
      override(renderer, { autoClear: true, autoClearColor: true });
      override(renderer.xr, { enabled: false, isPresenting: false });
      renderer.setOutputRenderTarget(target);
      try {
        withRenderTarget(renderer, target, () => this.pass.render(scene, camera));
      } finally {
        renderer.setOutputRenderTarget(output);
      }
    });
    copyToCanvas(renderer, target, canvas);
    return canvas;
  }

  dispose(): void {
    this.pass.dispose();
    this.target.dispose();
  }
}
