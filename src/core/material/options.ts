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
import { type Formula, type Triple, validateFormula } from "../formulas/formulas.js";
import {
  intensityOption,
  numberOption,
  type OptionTable,
  objectOption,
  validateBoolean,
  validateColor,
  validateVector3,
} from "../options/validators.js";
import { assignOptions } from "../options/withOptions.js";
import { maxHalfFloat } from "../srgb.js";

interface OwnOptions {
  /** The colour texture. One without a colour space is read as sRGB. Default `null`. */
  map?: Texture | null;
  /** The surface's colour, which multiplies the map. Default white. */
  color?: ColorRepresentation;
  /** The way the light travels, in world space. Any length will do, and zero means none. Default (-1, -1, -1). */
  lightDirection?: Vector3Like | Triple;
  /** The strength of the diffuse light, 0 to 65504, as a factor on sRGB values. Default 1. */
  lightPower?: number;
  /** The light that reaches every side, 0 to 65504, as a factor on sRGB values. Default 0.2. */
  lightAmbient?: number;
  /** How a colour becomes a grey. Default `"average"`. */
  formula?: Formula;
  /** From colour to grey, 0 to 1. Default 1. */
  intensity?: number;
  /** Takes the scene's lights and shadows instead of the material's own light. Default `false`. */
  lights?: boolean;
}

/** The options of `GreyscaleMaterial` and `GreyscaleNodeMaterial`, beside those of three's `Material`. */
export interface GreyscaleMaterialOptions extends MaterialParameters, OwnOptions {
  /** Shades each triangle as a flat face. Default `false`. */
  flatShading?: boolean;
  /** Whether the scene's fog covers the material. Default `true`. */
  fog?: boolean;
  /** Draws the triangles' edges alone. Default `false`. */
  wireframe?: boolean;
}

/** The live properties of the two lit materials. */
export interface GreyscaleMaterialProperties extends OwnOptions {
  get map(): Texture | null;
  set map(value: OwnOptions["map"]);
  get color(): Color;
  set color(value: OwnOptions["color"]);
  get lightDirection(): Vector3;
  set lightDirection(value: OwnOptions["lightDirection"]);
  get lightPower(): number;
  set lightPower(value: OwnOptions["lightPower"]);
  get lightAmbient(): number;
  set lightAmbient(value: OwnOptions["lightAmbient"]);
  get formula(): Formula;
  set formula(value: OwnOptions["formula"]);
  get intensity(): number;
  set intensity(value: OwnOptions["intensity"]);
  get lights(): boolean;
  set lights(value: OwnOptions["lights"]);
}

export const materialOptions: OptionTable<OwnOptions> = {
  map: /* @__PURE__ */ objectOption("isTexture", "a Texture"),
  color: { default: 0xffffff, validate: validateColor },
  lightDirection: { default: [-1, -1, -1], validate: validateVector3 },
  lightPower: /* @__PURE__ */ numberOption(1, 0, maxHalfFloat),
  lightAmbient: /* @__PURE__ */ numberOption(0.2, 0, maxHalfFloat),
  formula: { default: "average", validate: validateFormula },
  intensity: intensityOption,
  lights: { default: false, validate: validateBoolean },
};

export type LitMaterial = Material & GreyscaleMaterialProperties;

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

/** Whether the map samples as sRGB values. The hardware decodes a texture that is tagged sRGB. */
export function hasUntaggedMap({ map }: LitMaterial): boolean {
  return map?.colorSpace === NoColorSpace;
}

/** A material that asks for tone mapping keeps its range, for a composer to map later. */
export function maxValueOf(material: Material): number {
  return material.toneMapped ? maxHalfFloat : 1;
}

export function copyMaterialOptions(target: LitMaterial, source: LitMaterial): void {
  for (const name of Object.keys(materialOptions)) Reflect.set(target, name, Reflect.get(source, name));
}

/** Whether an assignment has changed an option that selects the shader. */
export function changesShader(material: LitMaterial, name: string, previous: unknown): boolean {
  return (name === "lights" || name === "map") && material[name] !== previous;
}
