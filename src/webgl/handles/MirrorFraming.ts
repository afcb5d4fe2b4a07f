import { type Camera, type Object3D, Vector4 } from "three";
import { Frame } from "../../core/look/Frame.js";

const deviceViewport = new Vector4(-1, -1, 2, 2);

/**
 * Tells whether a camera is a mirror's. It has the main camera's projection, with the near plane moved onto the mirror.
 */
function isMirrorOf(camera: Camera, mainCamera: Camera): boolean {
  const lens = camera.projectionMatrix.elements;
  const mainLens = mainCamera.projectionMatrix.elements;
  return lens[0] === mainLens[0] && lens[5] === mainLens[5] && lens[14] !== mainLens[14];
}

/**
 * Maps a mirror's inner render onto the main camera's frame, so that the vignette and the grain continue across the
 * mirror.
 */
export class MirrorFraming {
  private sceneId: number | undefined;
  private camera: Camera | undefined;
  /** The main camera's frame, with `toFrame` converting from normalised device coordinates. */
  private readonly frame = new Frame();

  onFrameStart(scene: Object3D | undefined): void {
    this.sceneId = scene?.id;
    this.camera = undefined;
  }

  /** Fits `frame` to a view. */
  setFrame(frame: Frame, viewport: Vector4, camera: Camera, scene: Object3D | null): void {
    const mainCamera = this.camera;
    const isSameScene = scene?.id === this.sceneId;
    if (isSameScene && mainCamera && isMirrorOf(camera, mainCamera)) {
      // A reflection is flipped horizontally. A refraction, whose camera has not moved, is not.
      const isReflection = !camera.matrixWorld.equals(mainCamera.matrixWorld);
      const { x, y, z, w } = this.frame.toFrame;
      frame.set(viewport, null, false).transform(isReflection ? -x : x, y, z, w);
      frame.size.copy(this.frame.size);
      return;
    }

    // three unsets an eye's viewport during the transmission pass, but the property still exists.
    const isEye = "viewport" in camera;
    frame.set(viewport, camera, isEye);
    if (!isSameScene || (mainCamera && camera !== mainCamera && !isEye)) return;
    this.camera = camera;
    this.frame.set(deviceViewport, camera, isEye).size.copy(frame.size);
  }
}
