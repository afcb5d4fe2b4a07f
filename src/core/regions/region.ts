import type { Box3, Object3D, Plane, Sphere, Texture } from "three";
import { throwInvalid } from "../messages.js";
import type { Input } from "../options/validators.js";
import { numberOption, type OptionTable, objectOption, validateBoolean } from "../options/validators.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";

/** A shape of a region. The inside of a plane is where its `distanceToPoint` is negative. */
export type Shape = Sphere | Box3 | Plane;

/** A painted region, as for fog of war. */
export interface RegionMask {
  /**
   * A texture whose red channel is the handle's strength, 0 to 1. It is oriented as on a `PlaneGeometry` rotated to
   * face up.
   */
  map: Texture;
  /** The box whose x and z range the map covers, at any height. The handle does not act outside it. */
  bounds: Box3;
}

/** A TSL node that gives a float, from 0 to 1. */
export interface RegionNode {
  readonly isNode: boolean;
}

/** Where a handle acts: in a shape, in any of up to eight, under a mask or, in TSL, where a node says. */
export type Region = Shape | readonly Shape[] | RegionMask | RegionNode;

export interface RegionProperties {
  /**
   * Where the handle acts: a `Sphere`, `Box3` or `Plane`, an array of up to 8, a mask `{ map, bounds }` or, in
   * TSL, a float node. It is held by reference and read each frame. Default `null`, which is everywhere.
   */
  get region(): Region | null;
  set region(value: Input<Region | null>);
  /** The width of a shape's soft edge, from 0 up, in the region's units. Default 0. */
  get regionFeather(): number;
  set regionFeather(value: Input<number>);
  /** `true` acts outside the region instead. Default `false`. */
  get regionInvert(): boolean;
  set regionInvert(value: Input<boolean>);
  /**
   * An object whose local space the region is in, so that the region moves with it. Default `null`, which is world
   * space.
   */
  get regionSpace(): Object3D | null;
  set regionSpace(value: Input<Object3D | null>);
}

export const maxShapes = 8;

export const isSphere = (value: unknown): value is Sphere => (value as Sphere | null)?.isSphere === true;
export const isBox = (value: unknown): value is Box3 => (value as Box3 | null)?.isBox3 === true;
export const isPlane = (value: unknown): value is Plane => (value as Plane | null)?.isPlane === true;
export const isNode = (value: unknown): value is RegionNode => (value as RegionNode | null)?.isNode === true;
export const isShape = (value: unknown): value is Shape => isSphere(value) || isBox(value) || isPlane(value);

/** Tells whether the value is a texture other than an array, 3D or cube texture. */
export function is2DTexture(value: unknown): value is Texture {
  const { isTexture, isCubeTexture, isArrayTexture, image } = Object(value);
  const isLayered =
    isArrayTexture ||
    ["isDataArrayTexture", "isData3DTexture", "isCompressedArrayTexture"].some(
      (flag) => flag in Object(value),
    );
  return Boolean(isTexture) && !isCubeTexture && !isLayered && !(image?.depth > 1);
}

export function isMask(value: unknown): value is RegionMask {
  if (typeof value !== "object" || value === null || Array.isArray(value) || isNode(value)) return false;
  return "map" in value || "bounds" in value;
}

function validateRegion(value: unknown, name: string, takesNodes: boolean): unknown {
  if (Array.isArray(value)) {
    if (value.length > maxShapes) throwInvalid(`${name}.length`, value.length, `at most ${maxShapes} shapes`);
    const index = value.findIndex((shape) => !isShape(shape));
    if (index >= 0) throwInvalid(`${name}[${index}]`, value[index], "a Sphere, a Box3 or a Plane");
  } else if (isMask(value)) {
    if (!is2DTexture(value.map)) throwInvalid(`${name}.map`, value.map, "a Texture of two dimensions");
    if (!isBox(value.bounds)) throwInvalid(`${name}.bounds`, value.bounds, "a Box3");
  } else if (isNode(value)) {
    if (!takesNodes)
      throw new TypeError(`three-noir: a node as the ${name} needs the applyGreyscale of "three-noir/tsl".`);
  } else if (!isShape(value)) {
    throwInvalid(name, value, "a Sphere, a Box3, a Plane, an array of them, { map, bounds }, or null");
  }
  return value;
}

export function regionOptions(takesNodes: boolean): OptionTable<RegionProperties> {
  return {
    region: {
      default: null,
      nullable: true,
      validate: (value, name) => validateRegion(value, name, takesNodes),
    },
    regionFeather: numberOption(0, 0, 1e9),
    regionInvert: { default: false, validate: validateBoolean },
    regionSpace: objectOption("isObject3D", "an Object3D"),
  };
}

/** Returns the parts that a shader needs for a region. */
export function regionKindsOf(region: Region | null): Recipe {
  if (!region) return emptyRecipe;
  const base = emptyRecipe.with("region");
  if (!Array.isArray(region)) {
    return base.with(
      isSphere(region) ? "sphere" : isShape(region) ? "planar" : isNode(region) ? "node" : "mask",
    );
  }
  return region.every(isSphere) ? base.with("spheres") : base.with("spheres").with("planar");
}
