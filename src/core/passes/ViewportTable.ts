import {
  type ArrayCamera,
  type Camera,
  DataTexture,
  FloatType,
  type Object3D,
  RGBAFormat,
  Vector4,
} from "three";
import { areaOf } from "../handles/ClearRecord.js";
import { Frame, tileOf } from "../look/Frame.js";

/** What was rendered into a pass's input, as far as it is known. */
export interface SceneSource {
  scene: Object3D | null;
  camera: Camera | null;
  /** The MSAA samples that the scene was rendered with. */
  samples: number;
  /** Whether the scene was rendered with a stencil buffer. */
  hasStencil: boolean;
}

export const noScene: SceneSource = { scene: null, camera: null, samples: 0, hasStencil: false };

/** Describes the buffer that a pass reads. Rectangles are in pixels, with y up. */
export interface PassInput extends SceneSource {
  width: number;
  height: number;

  /** The viewport, unless the camera is an `ArrayCamera`. */
  viewport: Vector4;
  /** The scissor rectangle, or the whole buffer if the scissor test is off. */
  scissor: Vector4;
  /** Converts the viewport of an `ArrayCamera`'s sub-camera to pixels with y up, in place. */
  convertViewport?(viewport: Vector4): void;
}

/** One view of a pass's input. Its rectangles are in pixels of the input, with y up. */
export interface PassView {
  camera: Camera | null;
  viewport: Vector4;
  /** The part of the viewport that is inside the buffer and the scissor. */
  visible: Vector4;
  /** The whole frame, which for a tile is larger than the viewport. */
  wholeFrame: Vector4;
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
  list: PassView[] = [];
  /** The frame of the first view. It is also used for pixels outside every view. */
  readonly frame = new Frame();
  /** The first view's lower left and upper right corners, in UV. */
  readonly bounds = new Vector4();
  /** A texture with one row per view. Shaders read it only if there are several views. */
  texture = createTexture(1);

  update(input: PassInput): void {
    const { cameras } = (input.camera ?? {}) as Partial<ArrayCamera>;
    this.list = [];
    if (!cameras?.length) {
      this.select(input, input.viewport, input.camera, false);
      return;
    }
    // The loop runs backwards, so that `frame` and `bounds` end up describing the first view.
    for (let index = cameras.length - 1; index >= 0; index--) {
      viewport.copy(cameras[index].viewport ?? input.viewport);
      input.convertViewport?.(viewport);
      this.select(input, viewport, cameras[index], true);
      this.store(index, cameras.length);
    }
  }

  dispose(): void {
    this.texture.dispose();
  }

  private select(input: PassInput, view: Vector4, camera: Camera | null, isEye: boolean): void {
    const { width, height, scissor } = input;
    const { x, y, z, w } = areaOf(view, scissor, new Vector4(0, 0, width, height));
    this.frame.set(view, camera, isEye).useUV(width, height);
    this.bounds.set(x / width, y / height, z / width, w / height);

    const tile = tileOf(camera);
    const wholeFrame = view.clone();
    // A view offset may also shift a whole picture beyond its frame. That picture is then its own frame.
    if (tile && (tile.width < 1 || tile.height < 1)) {
      const { size } = this.frame;
      wholeFrame.set(view.x - tile.x * size.x, view.y - tile.y * size.y, size.x, size.y);
    }
    this.list.unshift({
      camera,
      viewport: view.clone(),
      visible: new Vector4(x, y, z - x, w - y),
      wholeFrame,
    });
  }

  private store(index: number, count: number): void {
    if (this.texture.image.height < count) {
      this.dispose();
      this.texture = createTexture(count);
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
