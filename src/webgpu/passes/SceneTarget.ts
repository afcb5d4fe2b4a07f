import {
  type Camera,
  ColorManagement,
  type ColorSpace,
  type Object3D,
  type Renderer,
  RenderTarget,
  Vector2,
} from "three/webgpu";
import { withOverrides } from "../../core/overrides.js";
import { canMultisample, standInForCanvas } from "../internals/targets.js";
import { isOnScreen, withRenderTarget, withZeroClearColor } from "../rendererState.js";

const size = new Vector2();

/**
 * Manages the linear render target that receives a `NoirRenderer`'s scene in place of the canvas or the bound target.
 */
export class SceneTarget {
  // Its formats match those of three's own frame buffer, so that a plain render and this one share their pipelines.
  readonly target: RenderTarget;

  constructor(readonly renderer: Renderer) {
    const { depth: depthBuffer, stencil: stencilBuffer } = renderer;
    this.target = new RenderTarget(1, 1, {
      type: renderer.getOutputBufferType(),
      colorSpace: ColorManagement.workingColorSpace as ColorSpace,
      depthBuffer,
      stencilBuffer,
    });
  }

  /** Copies the destination's size, viewport and scissor. Returns whether there is anything to draw to. */
  match(samples: number): boolean {
    const { renderer, target } = this;
    const bound = renderer.getRenderTarget() ?? renderer.getOutputRenderTarget();
    const { width, height } = bound ?? renderer.getDrawingBufferSize(size);
    if (width < 1 || height < 1) return false;
    // WebGPU supports no other sample counts.
    const supported = samples > 1 && canMultisample(renderer) ? 4 : 0;
    if (target.samples !== supported) target.dispose();
    target.samples = supported;
    target.setSize(width, height);

    const pixelRatio = renderer.getPixelRatio();
    target.viewport.copy(
      bound?.viewport ?? renderer.getViewport(target.viewport).multiplyScalar(pixelRatio).floor(),
    );
    target.scissor.copy(
      bound?.scissor ?? renderer.getScissor(target.scissor).multiplyScalar(pixelRatio).floor(),
    );
    target.scissorTest = bound?.scissorTest ?? renderer.getScissorTest();
    standInForCanvas(target, isOnScreen(renderer));
    return target.viewport.width >= 1 && target.viewport.height >= 1;
  }

  /** Renders the scene into the target. An overlay starts out transparent, whatever the renderer's clear colour is. */
  render(scene: Object3D, camera: Camera, overlays: boolean): void {
    const { renderer } = this;
    const draw = (): void =>
      withOverrides((override) => {
        override(renderer, {
          autoClear: true,
          autoClearColor: true,
          autoClearDepth: true,
          autoClearStencil: true,
        });
        withRenderTarget(renderer, this.target, () => renderer.render(scene, camera));
      });
    if (overlays) withZeroClearColor(renderer, draw);
    else draw();
  }
}
