import { type Camera, type Object3D, Vector4 } from "three";
import { Frame } from "../../core/look/Frame.js";

const deviceViewport = new Vector4(-1, -1, 2, 2);

/** A mirror's camera has the lens of the one that sees it, with the near plane moved onto the mirror. */
function isMirrorOf(camera: Camera, mainCamera: Camera): boolean {
  const lens = camera.projectionMatrix.elements;
  const mainLens = mainCamera.projectionMatrix.elements;
  return lens[0] === mainLens[0] && lens[5] === mainLens[5] && lens[14] !== mainLens[14];
}

/** Remembers the camera that looks at a scene. A mirror's inner render lies on its frame, so the look runs on across it. */
export class MirrorFraming {
  private sceneId: number | undefined;
  private camera: Camera | undefined;
  /** From normalised device coordinates. */
  private readonly frame = new Frame();

  onFrameStart(scene: Object3D | undefined): void {
    this.sceneId = scene?.id;
    this.camera = undefined;
  }

  /** Lays `frame` on a view. */
  setFrame(frame: Frame, viewport: Vector4, camera: Camera, scene: Object3D | null): void {
    const mainCamera = this.camera;
    const isSameScene = scene?.id === this.sceneId;
    if (isSameScene && mainCamera && isMirrorOf(camera, mainCamera)) {
      // A reflection is shown from right to left. A refraction, whose camera has not moved, is not.
      const isReflection = !camera.matrixWorld.equals(mainCamera.matrixWorld);
      const { x, y, z, w } = this.frame.toFrame;
      frame.set(viewport, null, false).transform(isReflection ? -x : x, y, z, w);
      frame.size.copy(this.frame.size);
      return;
    }

    // three takes an eye's viewport away during the transmission pass, but leaves the property.
    const isEye = "viewport" in camera;
    frame.set(viewport, camera, isEye);
    if (!isSameScene || (mainCamera && camera !== mainCamera && !isEye)) return;
    this.camera = camera;
    this.frame.set(deviceViewport, camera, isEye).size.copy(frame.size);
  }
}
