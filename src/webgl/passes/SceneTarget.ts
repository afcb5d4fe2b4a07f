import {
  HalfFloatType,
  NearestFilter,
  UnsignedByteType,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { displayColorSpace, imitateCanvas } from "../internals/destination.js";

const size = /* @__PURE__ */ new Vector2();

/** Keeps a target that stands in for the renderer's destination: its size, viewport, scissor and pixels. */
export class SceneTarget {
  #target: WebGLRenderTarget | undefined;
  #colorSpace: string | undefined;
  readonly #canvasHasStencil: boolean;
  readonly #renderer: WebGLRenderer;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#canvasHasStencil = renderer.getContextAttributes()?.stencil ?? false;
  }

  /** Returns `undefined` if the destination has no pixels. */
  match(samples: number): WebGLRenderTarget | undefined {
    const renderer = this.#renderer;
    const destination = renderer.getRenderTarget();
    const level = renderer.getActiveMipmapLevel();
    if (destination) size.set(destination.width >> level, destination.height >> level);
    else renderer.getDrawingBufferSize(size);
    if (size.x < 1 || size.y < 1) return undefined;

    const target = this.#targetFor(samples, destination?.stencilBuffer ?? this.#canvasHasStencil);
    target.setSize(size.x, size.y);
    renderer.getCurrentViewport(target.viewport);
    // A renderer that has never been sized reports no current viewport.
    if (!destination && target.viewport.width === 0) renderer.getViewport(target.viewport);
    target.scissorTest = destination?.scissorTest ?? renderer.getScissorTest();
    if (destination) target.scissor.copy(destination.scissor);
    else renderer.getScissor(target.scissor).multiplyScalar(renderer.getPixelRatio()).round();
    return target;
  }

  dispose(): void {
    this.#target?.dispose();
    this.#target = undefined;
  }

  #targetFor(samples: number, stencilBuffer: boolean): WebGLRenderTarget {
    const colorSpace = displayColorSpace(this.#renderer);
    let target = this.#target;
    if (
      target?.samples === samples &&
      target.stencilBuffer === stencilBuffer &&
      this.#colorSpace === colorSpace
    ) {
      return target;
    }
    this.dispose();
    target = new WebGLRenderTarget(size.x, size.y, {
      samples,
      stencilBuffer,
      // An ordinary target gets linear light, for which 8 bits are too few.
      type: colorSpace ? UnsignedByteType : HalfFloatType,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
      resolveDepthBuffer: false,
      resolveStencilBuffer: false,
    });
    if (colorSpace) imitateCanvas(target, colorSpace);
    this.#colorSpace = colorSpace;
    this.#target = target;
    return target;
  }
}
