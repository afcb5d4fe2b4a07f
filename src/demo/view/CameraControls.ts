import { type Intersection, MathUtils, PerspectiveCamera, Raycaster, SkinnedMesh, Vector2 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Subject } from "../Subject.js";

/** In degrees, across the frame's short side. */
const fieldOfView = 40;
/** From here, a plane whose short side is 1 fills the frame. */
export const fillingDistance = 0.5 / Math.tan(MathUtils.degToRad(fieldOfView / 2));

const keyMoves: Record<string, (controls: OrbitControls) => void> = {
  ArrowLeft: (controls) => controls.rotateLeft(0.08),
  ArrowRight: (controls) => controls.rotateLeft(-0.08),
  ArrowUp: (controls) => controls.rotateUp(0.08),
  ArrowDown: (controls) => controls.rotateUp(-0.08),
  "+": (controls) => controls.dollyIn(0.9),
  "=": (controls) => controls.dollyIn(0.9),
  "-": (controls) => controls.dollyOut(0.9),
};

/** The camera, moved by pointer, touch and keys. It writes each move to the subject's staging. */
export class CameraControls {
  readonly camera = new PerspectiveCamera(fieldOfView, 1, 0.1, 300);
  private readonly controls: OrbitControls;
  private subject: Subject | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onMove: () => void,
  ) {
    const controls = new OrbitControls(this.camera, canvas);
    this.controls = Object.assign(controls, { minDistance: 0.5, maxDistance: 35 });
    controls.addEventListener("change", () => {
      if (!this.subject) return;
      this.keepWithin(this.subject.limits);
      const view = { camera: this.camera.position.toArray(), target: controls.target.toArray() };
      Object.assign(this.subject.staging, view);
      onMove();
    });
    canvas.addEventListener("keydown", (event) => {
      if (!controls.enabled || event.ctrlKey || event.metaKey || !Object.hasOwn(keyMoves, event.key)) return;
      event.preventDefault();
      keyMoves[event.key](controls);
    });
  }

  aimAt(subject: Subject): void {
    // Taking up a staging is no move, and must not change it.
    this.subject = undefined;
    this.camera.position.fromArray(subject.staging.camera);
    this.controls.target.fromArray(subject.staging.target);
    // From under the ground there is nothing to see.
    if (subject.limits.camera && this.camera.position.y <= 0) this.keepWithin(subject.limits);
    this.controls.update();
    this.controls.enabled = !subject.pictureSize;
    this.subject = subject;
  }

  setAspect(aspect: number): void {
    const tangent = Math.tan(MathUtils.degToRad(fieldOfView / 2)) / Math.min(aspect, 1);
    Object.assign(this.camera, { aspect, fov: 2 * MathUtils.radToDeg(Math.atan(tangent)) });
    this.camera.updateProjectionMatrix();
  }

  /** What lies under the pointer, or in the middle of the view, nearest first. */
  pick(event?: MouseEvent): Intersection[] {
    if (!this.subject) return [];
    const { clientWidth, clientHeight } = this.canvas;
    const { offsetX = clientWidth / 2, offsetY = clientHeight / 2 } = event ?? {};
    const raycaster = new Raycaster();
    raycaster.setFromCamera(
      new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
      this.camera,
    );
    raycaster.params.Line.threshold = raycaster.params.Points.threshold = 0.03;
    // three would test against the bounds of an earlier pose.
    this.subject.root.traverse((object) => {
      if (object instanceof SkinnedMesh) Object.assign(object, { boundingBox: null, boundingSphere: null });
    });
    return raycaster.intersectObject(this.subject.root);
  }

  private keepWithin({ camera, target }: Subject["limits"]): void {
    target?.clampPoint(this.controls.target, this.controls.target);
    camera?.clampPoint(this.camera.position, this.camera.position);
    this.camera.lookAt(this.controls.target);
  }
}
