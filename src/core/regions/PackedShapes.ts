import { type Box3, type Plane, type Sphere, Vector3 } from "three";
import type { UniformSource } from "../UniformBlock.js";
import { isBox, isPlane, isSphere, maxShapes } from "./region.js";

/** Stands for infinity. Its square still fits a float. */
const farAway = 1e18;
/** How far rounding may move a place, over its distance from the camera. */
export const placeError = 3e-5;
export const shapeRows = 3 * maxShapes;

const limit = (value: number): number => Math.max(-farAway, Math.min(farAway, value));
const hasNaN = ({ x, y, z }: Vector3): boolean => Number.isNaN(x) || Number.isNaN(y) || Number.isNaN(z);
const isFinitePoint = ({ x, y, z }: Vector3): boolean => Number.isFinite(x + y + z);
const point = /* @__PURE__ */ new Vector3();

/**
 * A region's shapes as rows of four floats. The first eight are spheres, as a centre and a radius, and the spare
 * ones among them hold nothing. Each other shape then has two rows: a box's corners, the second with a 1; or a
 * plane's unit normal and constant. A shape that holds nothing is left out.
 */
export class PackedShapes implements UniformSource<Float32Array> {
  readonly data = new Float32Array(4 * shapeRows);
  revision = 0;
  sphereCount = 0;
  otherCount = 0;

  constructor() {
    this.set([], point);
  }

  /** Positions are taken from `origin`, in doubles, so that floats suffice far from the world's centre. */
  set(shapes: readonly unknown[], origin: Vector3): void {
    this.sphereCount = this.otherCount = 0;
    for (let i = 0; i < maxShapes; i++) {
      const shape = shapes[i];
      this.write(i, point.setScalar(0), -farAway);
      if (isSphere(shape)) this.addSphere(shape, origin);
      else if (isBox(shape)) this.addBox(shape, origin);
      else if (isPlane(shape)) this.addPlane(shape, origin);
    }
    this.revision++;
  }

  private addSphere({ center, radius }: Sphere, origin: Vector3): void {
    if (radius >= 0 && isFinitePoint(center))
      this.write(this.sphereCount++, point.subVectors(center, origin), radius);
  }

  private addBox(box: Box3, origin: Vector3): void {
    if (box.isEmpty() || hasNaN(box.min) || hasNaN(box.max)) return;
    const row = maxShapes + 2 * this.otherCount++;
    this.write(row, point.subVectors(box.min, origin), 0);
    this.write(row + 1, point.subVectors(box.max, origin), 1);
  }

  private addPlane(plane: Plane, origin: Vector3): void {
    const length = plane.normal.length();
    const constant = plane.distanceToPoint(origin) / length;
    if (Number.isNaN(constant) || !isFinitePoint(point.copy(plane.normal).divideScalar(length))) return;
    const row = maxShapes + 2 * this.otherCount++;
    this.write(row, point, constant);
    this.write(row + 1, point, 0);
  }

  private write(row: number, { x, y, z }: Vector3, w: number): void {
    const { data } = this;
    data[4 * row] = limit(x);
    data[4 * row + 1] = limit(y);
    data[4 * row + 2] = limit(z);
    data[4 * row + 3] = limit(w);
  }
}
