import {
  type Camera,
  HalfFloatType,
  NearestFilter,
  type Object3D,
  type TextureDataType,
  UnsignedByteType,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import {
  displayColorSpace,
  imitateCanvas,
  isOnScreen,
  renderAsIf,
  tenBitType,
} from "../internals/destination.js";
import { allowFramebufferCopies } from "../internals/framebuffers.js";
import {
  canDrawFloats,
  clearToZero,
  contextAttributes,
  currentScissor,
  currentSize,
  currentViewport,
  hasHDRCanvas,
  withRenderTarget,
} from "../rendererState.js";

const size = /* @__PURE__ */ new Vector2();

/**
 * Manages the render target that receives the scene in place of the canvas or the bound target. It copies that
 * destination's size, buffers, viewport and scissor.
 */
export class SceneTarget {
  private target: WebGLRenderTarget | undefined;
  private colorSpace: string | undefined;

  /** `source` renders the scene to the bound target. */
  constructor(
    readonly renderer: WebGLRenderer,
    private readonly source: Pick<WebGLRenderer, "render">,
  ) {}

  /** Returns the target, matched to the current destination, or `undefined` if the destination has no pixels. */
  match(samples: number, bits: number): WebGLRenderTarget | undefined {
    const { renderer } = this;
    const destination = renderer.getRenderTarget();
    size.copy(currentSize(renderer));
    if (size.x < 1 || size.y < 1) return undefined;

    const { depth = true, stencil = false } = contextAttributes(renderer);
    const target = this.targetFor(
      samples,
      this.typeFor(bits),
      destination?.depthBuffer ?? depth,
      destination?.stencilBuffer ?? stencil,
    );
    target.setSize(size.x, size.y);
    currentViewport(renderer, target.viewport);
    target.scissorTest = currentScissor(renderer, target.scissor);
    return target;
  }

  /** Renders the scene into the target. An overlay starts out transparent, whatever the renderer's clear colour is. */
  render(target: WebGLRenderTarget, scene: Object3D, camera: Camera, isOverlay: boolean): void {
    const { renderer } = this;
    const seen = renderer.getRenderTarget() && target;
    withRenderTarget(renderer, target, () => {
      if (isOverlay || !renderer.autoClearDepth || !renderer.autoClearStencil) clearToZero(renderer, true);
      renderAsIf(renderer, [seen, target], () => this.source.render(scene, camera));
    });
  }

  dispose(): void {
    this.target?.dispose();
    this.target = undefined;
  }

  private typeFor(bits: number): TextureDataType {
    const { renderer } = this;
    const floats = canDrawFloats(renderer) ? HalfFloatType : UnsignedByteType;
    // An ordinary target receives linear light, which needs more than 8 bits.
    if (!isOnScreen(renderer) || hasHDRCanvas(renderer)) return floats;
    return bits === 8 ? UnsignedByteType : bits === 10 ? tenBitType : floats;
  }

  private targetFor(
    samples: number,
    type: TextureDataType,
    depthBuffer: boolean,
    stencilBuffer: boolean,
  ): WebGLRenderTarget {
    const colorSpace = displayColorSpace(this.renderer);
    let { target } = this;
    const hasSameBuffers = target?.depthBuffer === depthBuffer && target.stencilBuffer === stencilBuffer;
    if (
      target?.samples === samples &&
      target.texture.type === type &&
      hasSameBuffers &&
      this.colorSpace === colorSpace
    )
      return target;

    this.dispose();
    target = new WebGLRenderTarget(size.x, size.y, {
      samples,
      depthBuffer,
      stencilBuffer,
      type,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
      resolveDepthBuffer: false,
      resolveStencilBuffer: false,
    });
    if (colorSpace) imitateCanvas(target, colorSpace);
    allowFramebufferCopies(this.renderer, target);
    this.colorSpace = colorSpace;
    this.target = target;
    return target;
  }
}
