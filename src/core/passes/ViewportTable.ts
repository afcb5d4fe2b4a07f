import { type ArrayCamera, type Camera, DataTexture, FloatType, RGBAFormat, Vector4 } from "three";
import { Frame } from "../look/Frame.js";

/** Describes the buffer that a pass reads. Rectangles are in pixels, with y up. */
export interface PassInput {
  width: number;
  height: number;
  camera: Camera | null;
  /** The viewport, unless the camera is an `ArrayCamera`. */
  viewport: Vector4;
  /** The scissor rectangle, or the whole buffer if the scissor test is off. */
  scissor: Vector4;
  /** Converts the viewport of an `ArrayCamera`'s sub-camera to pixels with y up, in place. */
  convertViewport?(viewport: Vector4): void;
}

/** Each view takes one texel for its bounds, one for its `toFrame` and one for its size. */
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

/** Lists the views in a pass's input: one, or one for each WebXR eye or each sub-camera of an `ArrayCamera`. */
export class ViewportTable {
  count = 1;
  /** The frame of the first view. It is also used for pixels outside every view. */
  readonly frame = new Frame();
  /** The first view's lower left and upper right corners, in UV. */
  readonly bounds = new Vector4();
  /** A texture with one row per view. Shaders read it only if there are several views. */
  texture = createTexture(1);

  update(input: PassInput): void {
    const { cameras } = (input.camera ?? {}) as Partial<ArrayCamera>;
    this.count = cameras?.length || 1;
    if (!cameras?.length) {
      this.select(input, input.viewport, input.camera, false);
      return;
    }
    // The loop runs backwards, so that `frame` and `bounds` end up describing the first view.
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

/** Returns the camera that a renderer really draws with, which in WebXR is the headset's. */
export function viewingCamera(
  { xr }: { xr: { isPresenting: boolean; getCamera(): Camera } },
  camera: Camera | null,
): Camera | null {
  return xr.isPresenting ? xr.getCamera() : camera;
}
