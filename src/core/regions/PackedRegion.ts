import { Matrix4, type Object3D, type Texture, Vector3, Vector4 } from "three";
import { warnOnce } from "../messages.js";
import { UniformBlock, UniformLayout } from "../UniformBlock.js";
import { PackedShapes } from "./PackedShapes.js";
import { isBox, isMask, isNode, maxShapes, type Region, type RegionMask } from "./region.js";

export interface RegionSettings {
  region: Region | null;
  regionFeather: number;
  regionInvert: boolean;
  regionSpace: Object3D | null;
}

/** How a view's shaders find a pixel's place. */
export interface RegionView {
  /** From what the vertex shader has to the world. */
  readonly toWorld: Matrix4;
  readonly cameraPosition: Vector3;
}

const regionUniforms = {
  /** The rows of the matrix that gives a place: in the region's space, measured from the camera. */
  placeX: /* @__PURE__ */ new Vector4(),
  placeY: /* @__PURE__ */ new Vector4(),
  placeZ: /* @__PURE__ */ new Vector4(),
  sphereCount: 0,
  otherCount: 0,
  /** 1 if there is more than one sphere, or another shape. */
  hasMore: 0,
  feather: 0,
  invert: 0,
  /** A scale in xy and an offset in zw, from a place's x and z to the mask's UV. */
  toMask: /* @__PURE__ */ new Vector4(),
  /** The rows of the map's own UV transform. */
  mapU: /* @__PURE__ */ new Vector3(),
  hasMask: 0,
  mapV: /* @__PURE__ */ new Vector3(),
  hasNode: 0,
};

export type RegionUniforms = typeof regionUniforms;

/** The struct `NoirRegion` in GLSL. */
export const regionLayout = /* @__PURE__ */ new UniformLayout(regionUniforms);

const toRegion = /* @__PURE__ */ new Matrix4();
const origin = /* @__PURE__ */ new Vector3();
const row = /* @__PURE__ */ new Vector4();
const noShapes: readonly unknown[] = [];
const oneShape: unknown[] = [null];

/** A handle's region as the shaders take it. Until it is updated, it is everywhere. */
export class PackedRegion {
  readonly uniforms = new UniformBlock(regionLayout);
  readonly shapes = new PackedShapes();
  readonly mask = { data: null as Texture | null, revision: 0 };

  constructor() {
    this.uniforms.set("invert", 1);
  }

  /** Reads the shapes anew. Call it once for each view. */
  update({ region, regionFeather, regionInvert, regionSpace }: RegionSettings, view: RegionView): void {
    const { uniforms, shapes } = this;
    // A space that is scaled to nothing, or holds NaN, has no inside.
    const held = this.updateSpace(regionSpace, view) ? region : null;
    shapes.set(this.listShapes(held), origin);
    uniforms.set("sphereCount", shapes.sphereCount);
    uniforms.set("otherCount", shapes.otherCount);
    uniforms.set("hasMore", Number(shapes.sphereCount > 1 || shapes.otherCount > 0));
    uniforms.set("feather", regionFeather);
    uniforms.set("invert", Number(regionInvert));
    uniforms.set("hasMask", Number(isMask(held) && this.updateMask(held)));
    uniforms.set("hasNode", Number(isNode(region)));
  }

  private listShapes(region: Region | null): readonly unknown[] {
    if (!Array.isArray(region)) {
      oneShape[0] = region;
      return region ? oneShape : noShapes;
    }
    if (region.length > maxShapes)
      warnOnce(this, `a region uses only the first ${maxShapes} shapes of its array.`);
    return region;
  }

  private updateSpace(space: Object3D | null, { toWorld, cameraPosition }: RegionView): boolean {
    toRegion.identity();
    if (space) {
      // No render updates an object that is outside the scene.
      if (!space.parent && space.matrixWorldAutoUpdate) space.updateWorldMatrix(false, false);
      toRegion.copy(space.matrixWorld).invert();
    }
    origin.copy(cameraPosition).applyMatrix4(toRegion);
    if (!Number.isFinite(origin.x + origin.y + origin.z)) return false;

    const rows = toRegion.multiply(toWorld).transpose().elements;
    this.uniforms.set("placeX", row.fromArray(rows, 0).setW(row.w - origin.x));
    this.uniforms.set("placeY", row.fromArray(rows, 4).setW(row.w - origin.y));
    this.uniforms.set("placeZ", row.fromArray(rows, 8).setW(row.w - origin.z));
    return true;
  }

  /** Returns whether the mask covers anything. */
  private updateMask({ map, bounds }: RegionMask): boolean {
    if (!map?.isTexture || !isBox(bounds)) return false;
    const width = bounds.max.x - bounds.min.x;
    const depth = bounds.max.z - bounds.min.z;
    if (!(width > 0 && depth > 0 && Number.isFinite(width + depth))) return false;

    if (map !== this.mask.data) Object.assign(this.mask, { data: map, revision: this.mask.revision + 1 });
    if (map.matrixAutoUpdate) map.updateMatrix();
    const { elements } = map.matrix;
    row.set(1 / width, -1 / depth, (origin.x - bounds.min.x) / width, (bounds.max.z - origin.z) / depth);
    this.uniforms.set("toMask", row);
    this.uniforms.set("mapU", regionUniforms.mapU.set(elements[0], elements[3], elements[6]));
    this.uniforms.set("mapV", regionUniforms.mapV.set(elements[1], elements[4], elements[7]));
    return true;
  }
}
