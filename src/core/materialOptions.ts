import {
  type Color,
  type ColorRepresentation,
  type Material,
  type MaterialParameters,
  NoColorSpace,
  type Texture,
  type Vector3,
  type Vector3Like,
} from "three";
import { type Formula, readFormula, type Triple } from "./formulas/formulas.js";
import {
  intensityOption,
  type OptionTable,
  readBoolean,
  readColor,
  readNumber,
  readTexture,
  readVector,
} from "./options/readers.js";
import { assignOptions } from "./options/withOptions.js";
import { hdrCeiling } from "./srgb.js";

/** The live properties of the two lit materials. */
export interface GreyscaleMaterialProperties {
  /** An untagged texture is read as sRGB. Default `null`. */
  map: Texture | null;
  /** Default white. */
  get color(): Color;
  set color(value: ColorRepresentation);
  /** The way the light travels, in world space. Any length; zero means none. Default (-1, -1, -1). */
  get lightDirection(): Vector3;
  set lightDirection(value: Vector3Like | Triple);
  /** Default 1. */
  lightPower: number;
  /** Default 0.2. */
  lightAmbient: number;
  /** Default `"average"`. */
  formula: Formula;
  /** From colour (0) to grey (1). Default 1. */
  intensity: number;
  /** Takes the scene's lights and shadows instead of the material's own light. Default `false`. */
  lights: boolean;
}

export interface GreyscaleMaterialOptions
  extends MaterialParameters,
    Partial<Omit<GreyscaleMaterialProperties, "color" | "lightDirection">> {
  color?: ColorRepresentation;
  lightDirection?: Vector3Like | Triple;
  flatShading?: boolean;
  fog?: boolean;
  wireframe?: boolean;
}

export const materialOptions: OptionTable = {
  map: { initial: null, read: readTexture, nullable: true },
  color: { initial: 0xffffff, read: readColor },
  lightDirection: { initial: [-1, -1, -1], read: readVector },
  lightPower: { initial: 1, read: readNumber, range: [0, hdrCeiling] },
  lightAmbient: { initial: 0.2, read: readNumber, range: [0, hdrCeiling] },
  formula: { initial: "average", read: readFormula },
  intensity: intensityOption,
  lights: { initial: false, read: readBoolean },
};

type LitMaterial = Material & GreyscaleMaterialProperties;

/** Checks our options, and hands three's own to `setOthers`. */
export function setMaterialOptions(
  material: Material,
  options: unknown,
  setOthers: (values: MaterialParameters) => void,
): void {
  assignOptions(material, materialOptions, options, (name, value) => {
    if (value !== undefined) setOthers({ [name]: value });
  });
}

/** Whether the map samples as encoded values. The hardware decodes a texture that is tagged sRGB. */
export function hasUntaggedMap({ map }: LitMaterial): boolean {
  return map?.colorSpace === NoColorSpace;
}

/** A material that asks for tone mapping keeps its range, for a composer to map later. */
export function ceilingOf(material: Material): number {
  return material.toneMapped ? hdrCeiling : 1;
}

export function copyMaterialOptions(target: LitMaterial, source: LitMaterial): void {
  for (const name of Object.keys(materialOptions)) Reflect.set(target, name, Reflect.get(source, name));
}
