import { type ArrayCamera, type Camera, DataTexture, FloatType, RGBAFormat, Vector4 } from "three";
import { Frame } from "../look/Frame.js";

/** The buffer that a pass reads, and where the scene lies in it. Rectangles are in pixels, with y up. */
export interface PassInput {
  width: number;
  height: number;
  camera: Camera | null;
  /** Where a single camera drew. */
  viewport: Vector4;
  /** What could be drawn to. */
  scissor: Vector4;
  /** Turns the viewport of an `ArrayCamera`'s camera into such a rectangle, in place. */
  convertViewport?(viewport: Vector4): void;
}

/** A view's bounds, its `toFrame` and its size. */
const texelsPerView = 3;
const viewport = /* @__PURE__ */ new Vector4();

function createTexture(count: number): DataTexture {
  const texture = new DataTexture(
    new Float32Array(4 * texelsPerView * count),
    texelsPerView,
    count,
    RGBAFormat,
    FloatType,
  );
  texture.needsUpdate = true;
  return texture;
}

/** The views that a buffer holds: one, or one for each eye or each camera of an `ArrayCamera`. */
export class ViewportTable {
  count = 1;
  /** The first view, which also has the pixels that lie in none. */
  readonly frame = new Frame();
  /** Its lower left and upper right corners, in UV. */
  readonly bounds = new Vector4();
  /** A row for each view. Shaders read it only if there are several. */
  texture = createTexture(1);

  update(input: PassInput): void {
    const { cameras } = (input.camera ?? {}) as Partial<ArrayCamera>;
    this.count = cameras?.length || 1;
    if (!cameras?.length) {
      this.select(input, input.viewport, input.camera, false);
      return;
    }
    // Backwards, so that the first view is left selected.
    for (let index = cameras.length - 1; index >= 0; index--) {
      viewport.copy(cameras[index].viewport ?? input.viewport);
      input.convertViewport?.(viewport);
      this.select(input, viewport, cameras[index], true);
      this.store(index);
    }
  }

  dispose(): void {
    this.texture.dispose();
  }

  private select(input: PassInput, view: Vector4, camera: Camera | null, isEye: boolean): void {
    const { width, height, scissor } = input;
    this.frame.set(view, camera, isEye).useUV(width, height);
    this.bounds.set(
      Math.max(view.x, scissor.x, 0) / width,
      Math.max(view.y, scissor.y, 0) / height,
      Math.min(view.x + view.width, scissor.x + scissor.width, width) / width,
      Math.min(view.y + view.height, scissor.y + scissor.height, height) / height,
    );
  }

  private store(index: number): void {
    if (this.texture.image.height < this.count) {
      this.dispose();
      this.texture = createTexture(this.count);
    }
    const texels = this.texture.image.data as Float32Array;
    const start = 4 * texelsPerView * index;
    this.bounds.toArray(texels, start);
    this.frame.toFrame.toArray(texels, start + 4);
    this.frame.size.toArray(texels, start + 8);
    this.texture.needsUpdate = true;
  }
}
