import {
  type Intersection,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  SkinnedMesh,
  Vector2,
  Vector3,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Subject } from "../Subject.js";
import { isShortcut } from "../ui/page.js";

/** The field of view in degrees, across the frame's short side. */
const fieldOfView = 40;
/** From this distance, a plane whose short side is 1 fills the frame. */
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
      if (!controls.enabled || isShortcut(event) || !Object.hasOwn(keyMoves, event.key)) return;
      event.preventDefault();
      keyMoves[event.key](controls);
    });
  }

  aimAt(subject: Subject): void {
    // Loading a stored camera is not a move by the visitor, so it must not be written back.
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

  /** Returns the objects under the pointer, or in the middle of the view, nearest first. */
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

  /** The camera slides along a limit at its own distance, so that a drag and its reverse never zoom. */
  private keepWithin(limits: Subject["limits"]): void {
    const { position } = this.camera;
    const { target } = this.controls;
    const offset = position.clone().sub(target);
    const distance = offset.length();
    limits.target?.clampPoint(target, target);
    position.addVectors(target, offset);
    // Each round clamps the camera on one more axis, and restores the distance on the other axes.
    const isFree = new Vector3(1, 1, 1);
    for (let round = 0; limits.camera && round < 3; round++) {
      const wanted = position.clone();
      limits.camera.clampPoint(wanted, position);
      for (const axis of ["x", "y", "z"] as const) if (position[axis] !== wanted[axis]) isFree[axis] = 0;
      const free = offset.subVectors(position, target).clone().multiply(isFree);
      const missing = distance ** 2 - offset.lengthSq();
      if (round === 2 || missing <= 1e-9 || free.lengthSq() === 0) break;
      position.addScaledVector(free, Math.sqrt(1 + missing / free.lengthSq()) - 1);
    }
    this.camera.lookAt(target);
  }
}
