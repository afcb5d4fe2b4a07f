import {
  type Camera,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  NoBlending,
  type Object3D,
} from "three";
import type { DrawLists, RenderItem } from "../internals/drawLists.js";
import { replaceItems, withMaterial } from "../internals/drawLists.js";
import type { Overrides } from "../internals/standIns.js";
import { constantOverrides, materialId, StandIns, sourceOf } from "../internals/standIns.js";
import { canBeSolid, isSurface } from "../solids.js";
import { gBufferRenderOf } from "./gBufferRender.js";
import { outlineConstants, outlineLayout, partLayout } from "./layouts.js";

// Outlines are found in a second render of the solid meshes. Each is drawn with a stand-in for its own material, so that
// cut-outs, skinning and users' shaders all count. The stand-in's shader ends by writing to the G-buffer.

/** Tells whether a material's own alpha decides which of its pixels are solid. */
const usesAlpha = ({ transparent, alphaHash, alphaToCoverage }: Material): boolean =>
  transparent || alphaHash || alphaToCoverage;

/** A stencil mask writes no depth, but decides where solid meshes are drawn. */
const isStencilMask = (material: Material): boolean => material.stencilWrite && !canBeSolid(material);

const settings: Overrides = {
  ...constantOverrides({
    transparent: false,
    blending: NoBlending,
    premultipliedAlpha: false,
    alphaHash: false,
    alphaToCoverage: false,
    transmission: 0,
  }),
  colorWrite: canBeSolid,
  depthWrite: canBeSolid,
  // A polygon offset would show as a step. This keeps just enough of it for a decal to stay on top.
  polygonOffsetFactor: ({ polygonOffsetFactor }) => polygonOffsetFactor / 64,
  polygonOffsetUnits: ({ polygonOffsetUnits }) => Math.sign(polygonOffsetUnits),
};

/** The part numbers of one mesh's materials differ by multiples of this prime. */
const materialStride = 5003;
const inPart = partLayout.offsets;
const inView = outlineLayout.offsets;

/** Chooses the draws of each render to the G-buffer, and computes their uniforms. */
export class GBufferDraws {
  private readonly whole: StandIns;
  private readonly cutOut: StandIns;

  /** `shaderOverrides` makes a stand-in write to the G-buffer. With `cutsOut`, its shader must discard by alpha. */
  constructor(shaderOverrides: (cutsOut: boolean) => Overrides) {
    this.whole = new StandIns("outlines", { ...settings, ...shaderOverrides(false) });
    this.cutOut = new StandIns("outlines", { ...settings, ...shaderOverrides(true) });
  }

  /** Returns the material with which an object is drawn to the G-buffer, if it is drawn at all. */
  standInFor(object: Object3D, material: Material): Material | undefined {
    if (!isSurface(object) || !(canBeSolid(material) || isStencilMask(material))) return undefined;
    return (usesAlpha(material) && canBeSolid(material) ? this.cutOut : this.whole).of(material);
  }

  /** Replaces a render's draws with those of the solid meshes, in the same order. */
  replaceDraws(lists: DrawLists): void {
    const items: RenderItem[] = [];
    for (const list of [lists.opaque, lists.transmissive ?? [], lists.transparent]) {
      for (const item of list) {
        const standIn = this.standInFor(item.object, item.material);
        if (standIn) items.push(withMaterial(item, standIn));
      }
      list.length = 0;
    }
    lists.transparentDoublePass?.splice(0);
    replaceItems(lists.opaque, items);
  }
}

/** Writes the values of `partLayout` for one draw. Each draw calls it, so it allocates nothing. */
export function packPart(object: Object3D, standIn: Material, camera: Camera, uniforms: Float32Array): void {
  const render = gBufferRenderOf(camera);
  if (!render) return;
  const material = sourceOf(standIn) as MeshStandardMaterial;
  const { geometry, matrixWorld } = object as Mesh;
  const ofMaterial = Array.isArray((object as Mesh).material) ? materialStride * materialId(material) : 0;
  uniforms[inPart.number] = (object.id + ofMaterial) % outlineConstants.codeCount;
  uniforms[inPart.strength] = Number(render.outlined?.has(object) ?? true);
  uniforms[inPart.hasFog] = Number(render.hasFog && material.fog === true);
  uniforms[inPart.isSmooth] = Number(geometry.attributes.normal !== undefined && !material.flatShading);

  const { elements: toView } = camera.matrixWorldInverse;
  const { elements: world } = matrixWorld;
  const viewZ = toView[2] * world[12] + toView[6] * world[13] + toView[10] * world[14] + toView[14];
  uniforms[inPart.origin] = viewZ;
  uniforms[inPart.origin + 1] =
    (viewZ - render.uniforms[inView.clipToHeight + 1]) / render.uniforms[inView.clipToHeight];
}
