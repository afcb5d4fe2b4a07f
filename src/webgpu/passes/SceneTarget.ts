import {
  type Camera,
  Color,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  type Object3D,
  type Renderer,
  RenderTarget,
  UnsignedInt248Type,
  Vector2,
} from "three/webgpu";
import { standInForCanvas } from "../internals/targets.js";
import { withRenderTarget } from "../rendererState.js";

const size = new Vector2();
const clearColor = new Color();

/** Where a `NoirRenderer` draws the scene: a linear stand-in for the canvas, or for the bound target. */
export class SceneTarget {
  readonly target: RenderTarget;

  constructor(readonly renderer: Renderer) {
    const depthTexture = new DepthTexture(1, 1, renderer.stencil ? UnsignedInt248Type : FloatType);
    if (renderer.stencil) depthTexture.format = DepthStencilFormat;
    this.target = new RenderTarget(1, 1, {
      type: HalfFloatType,
      stencilBuffer: renderer.stencil,
      depthTexture,
    });
  }

  /** Takes on the destination's size, viewport and scissor. Returns whether there is anything to draw to. */
  match(samples: number): boolean {
    const { renderer, target } = this;
    const bound = renderer.getRenderTarget() ?? renderer.getOutputRenderTarget();
    const { width, height } = bound ?? renderer.getDrawingBufferSize(size);
    if (width < 1 || height < 1) return false;
    // WebGPU has no other counts.
    const supported = samples > 1 ? 4 : 0;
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
    standInForCanvas(target, renderer.getRenderTarget() === null);
    return target.viewport.width >= 1 && target.viewport.height >= 1;
  }

  /** The target is always cleared: to nothing if the scene is a layer over what is there. */
  render(scene: Object3D, camera: Camera, overlays: boolean): void {
    const { renderer } = this;
    const { autoClear, autoClearColor, autoClearDepth, autoClearStencil } = renderer;
    const [color, alpha] = [renderer.getClearColor(clearColor as never).clone(), renderer.getClearAlpha()];
    Object.assign(renderer, {
      autoClear: true,
      autoClearColor: true,
      autoClearDepth: true,
      autoClearStencil: true,
    });
    if (overlays) renderer.setClearColor(0, 0);
    try {
      withRenderTarget(renderer, this.target, () => renderer.render(scene, camera));
    } finally {
      Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth, autoClearStencil });
      renderer.setClearColor(color, alpha);
    }
  }
}
