import { type Camera, type Object3D, Vector4 } from "three";
import { Frame } from "../../core/look/Frame.js";

const deviceViewport = /* @__PURE__ */ new Vector4(-1, -1, 2, 2);

/** A mirror's camera has the lens of the one that sees it, with the near plane moved onto the mirror. */
function isMirrorOf(camera: Camera, viewer: Camera): boolean {
  const lens = camera.projectionMatrix.elements;
  const viewerLens = viewer.projectionMatrix.elements;
  return lens[0] === viewerLens[0] && lens[5] === viewerLens[5] && lens[14] !== viewerLens[14];
}

/** The frame of a view. A mirror's inner render lies on the frame of its viewer, so the look runs on across it. */
export class SceneFrame extends Frame {
  private sceneId: number | undefined;
  private viewer: Camera | undefined;
  /** The viewer's frame, from normalised device coordinates. */
  private readonly viewerFrame = new Frame();

  /** For the outermost render alone. */
  onRenderStart(scene: Object3D): void {
    this.sceneId = scene.id;
    this.viewer = undefined;
  }

  update(viewport: Vector4, camera: Camera, scene: Object3D | null): void {
    const { viewer, viewerFrame } = this;
    const isSameScene = scene?.id === this.sceneId;
    if (isSameScene && viewer && isMirrorOf(camera, viewer)) {
      // A reflection is shown from right to left. A refraction, whose camera has not moved, is not.
      const isReflection = !camera.matrixWorld.equals(viewer.matrixWorld);
      const { x, y, z, w } = viewerFrame.toFrame;
      this.set(viewport, null, false).transform(isReflection ? -x : x, y, z, w);
      this.size.copy(viewerFrame.size);
      return;
    }

    // three takes an eye's viewport away during the transmission pass, but leaves the property.
    const isEye = "viewport" in camera;
    this.set(viewport, camera, isEye);
    if (!isSameScene || (viewer && camera !== viewer && !isEye)) return;
    this.viewer = camera;
    viewerFrame.set(deviceViewport, camera, isEye).size.copy(this.size);
  }
}
