import { type Box3, MathUtils, Matrix4, type Object3D, type Plane, type Texture, Vector3 } from "three";
import type { ViewState } from "../handles/ViewState.js";
import { warnOnce } from "../messages.js";
import { UniformLayout } from "../UniformLayout.js";
import {
  is2DTexture,
  isBox,
  isMask,
  isNode,
  isPlane,
  isSphere,
  maxShapes,
  type RegionMask,
  type RegionNode,
  type RegionProperties,
} from "./region.js";

type Three = [number, number, number];
type Four = [number, number, number, number];

/** The uniforms of a region. The defaults describe an inverted empty region, which covers everything. */
export const regionLayout = new UniformLayout({
  /** The rows of the matrix from a fragment coordinate to a position in the region's space, relative to the eye. */
  positionX: [0, 0, 0, 0] as Four,
  positionY: [0, 0, 0, 0] as Four,
  positionZ: [0, 0, 0, 0] as Four,
  /** The width of a pixel in the region's space, where `gl_FragCoord.w` is 1. */
  pixelSize: 1,
  feather: 0,
  invert: 1,
  sphereCount: 0,
  planarCount: 0,
  hasMask: 0,
  hasNode: 0,
  /** Converts a position's x and z to the mask's UV, with a scale in xy and an offset in zw. */
  toMask: [0, 0, 0, 0] as Four,
  /** The rows of the map's own UV transform. */
  mapU: [0, 0, 0] as Three,
  mapV: [0, 0, 0] as Three,
});

/** A stand-in for infinity whose square still fits in a float. */
export const farAway = 1e18;

const toRegion = new Matrix4();
const origin = new Vector3();
const point = new Vector3();

const isFinitePoint = ({ x, y, z }: Vector3): boolean => Number.isFinite(x + y + z);
const hasNaN = (corner: Vector3): boolean => corner.toArray().some(Number.isNaN);

function writeRow(rows: Float32Array, row: number, { x, y, z }: Vector3, w: number): void {
  const limited = [x, y, z, w].map((value) => MathUtils.clamp(value, -farAway, farAway));
  rows.set(limited, 4 * row);
}

/**
 * A handle's region, packed for the shaders. Positions are made relative to the eye in double precision, so that floats
 * are enough far from the world's origin. Empty shapes are left out.
 */
export class PackedRegion {
  readonly uniforms = regionLayout.defaults.slice();
  /** The centre and radius of each sphere. Unused slots have a negative radius. */
  readonly spheres = new Float32Array(4 * maxShapes);
  /**
   * Boxes and planes, in two rows each. A box has its two corners, and a w of 1 in the second row. A plane has its
   * normal and constant.
   */
  readonly planar = new Float32Array(8 * maxShapes);
  mask: Texture | null = null;
  node: RegionNode | null = null;
  private sphereCount = 0;
  private planarCount = 0;

  constructor() {
    this.setShapes([]);
  }

  /** Repacks the shapes, which may have been edited in place. Call it once per view. */
  update({ region, regionFeather, regionInvert, regionSpace }: RegionProperties, view: ViewState): void {
    // A region is empty if its space has a scale of zero or contains NaN.
    const held = this.setSpace(regionSpace, view) ? region : null;
    this.setShapes(Array.isArray(held) ? held : [held]);
    this.mask = isMask(held) && this.setMask(held) ? held.map : null;
    this.node = isNode(region) ? region : null;
    const { sphereCount, planarCount } = this;
    const flags = {
      invert: Number(regionInvert),
      hasMask: Number(this.mask !== null),
      hasNode: Number(this.node !== null),
    };
    regionLayout.pack({ feather: regionFeather, sphereCount, planarCount, ...flags }, this.uniforms);
  }

  private setSpace(space: Object3D | null, { unprojection, eye }: ViewState): boolean {
    toRegion.identity();
    if (space) {
      // three does not update the world matrix of an object outside the scene.
      if (!space.parent && space.matrixWorldAutoUpdate) space.updateWorldMatrix(false, false);
      toRegion.copy(space.matrixWorld).invert();
    }
    if (!isFinitePoint(origin.copy(eye).applyMatrix4(toRegion))) return false;

    const pixelSize = point
      .setFromMatrixColumn(toRegion.setPosition(0, 0, 0).multiply(unprojection), 0)
      .length();
    const rows = toRegion.transpose().elements;
    const [positionX, positionY, positionZ] = [0, 4, 8].map((start) => rows.slice(start, start + 4) as Four);
    regionLayout.pack({ positionX, positionY, positionZ, pixelSize }, this.uniforms);
    return true;
  }

  private setShapes(shapes: readonly unknown[]): void {
    if (shapes.length > maxShapes)
      warnOnce(shapes, `a region uses only the first ${maxShapes} shapes of its array.`);
    this.sphereCount = this.planarCount = 0;
    this.spheres.fill(0);
    for (let i = 0; i < maxShapes; i++) {
      const shape = shapes[i];
      this.spheres[4 * i + 3] = -farAway;
      if (isBox(shape)) this.addBox(shape);
      else if (isPlane(shape)) this.addPlane(shape);
      else if (isSphere(shape) && shape.radius >= 0 && isFinitePoint(shape.center)) {
        writeRow(this.spheres, this.sphereCount++, point.subVectors(shape.center, origin), shape.radius);
      }
    }
  }

  private addBox(box: Box3): void {
    if (box.isEmpty() || hasNaN(box.min) || hasNaN(box.max)) return;
    const row = 2 * this.planarCount++;
    writeRow(this.planar, row, point.subVectors(box.min, origin), 0);
    writeRow(this.planar, row + 1, point.subVectors(box.max, origin), 1);
  }

  private addPlane(plane: Plane): void {
    const length = plane.normal.length();
    const constant = plane.distanceToPoint(origin) / length;
    if (Number.isNaN(constant) || !isFinitePoint(point.copy(plane.normal).divideScalar(length))) return;
    const row = 2 * this.planarCount++;
    writeRow(this.planar, row, point, constant);
    writeRow(this.planar, row + 1, point, 0);
  }

  /** Returns whether the mask covers anything. */
  private setMask({ map, bounds }: RegionMask): boolean {
    if (!is2DTexture(map) || !isBox(bounds)) return false;
    const width = bounds.max.x - bounds.min.x;
    const depth = bounds.max.z - bounds.min.z;
    if (!(width > 0 && depth > 0 && Number.isFinite(width + depth))) return false;

    if (map.matrixAutoUpdate) map.updateMatrix();
    const [ux, vx, , uy, vy, , u, v] = map.matrix.elements;
    const toMask: Four = [
      1 / width,
      -1 / depth,
      (origin.x - bounds.min.x) / width,
      (bounds.max.z - origin.z) / depth,
    ];
    regionLayout.pack({ toMask, mapU: [ux, uy, u], mapV: [vx, vy, v] }, this.uniforms);
    return true;
  }
}

export const everywhere = new PackedRegion();
