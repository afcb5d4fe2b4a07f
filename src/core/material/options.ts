import {
  type Color,
  type Material,
  type MaterialParameters,
  NoColorSpace,
  type Texture,
  type Vector2,
  type Vector3,
} from "three";
import { type Formula, validateFormula } from "../formulas/formulas.js";
import type { Input, OptionsOf } from "../options/validators.js";
import {
  colorOption,
  intensityOption,
  numberOption,
  type OptionTable,
  objectOption,
  validateBoolean,
  validateVector2,
  validateVector3,
} from "../options/validators.js";
import { maxHalfFloat } from "../srgb.js";

/** The live properties of the two lit materials. */
export interface GreyscaleMaterialProperties {
  /** The colour texture. One without a colour space is read as sRGB. Default `null`. */
  get map(): Texture | null;
  set map(value: Input<Texture | null>);
  /** The surface's colour, which multiplies the map. Default white. */
  get color(): Color;
  set color(value: Input<Color>);
  /** A texture whose green channel multiplies the opacity. Default `null`. */
  get alphaMap(): Texture | null;
  set alphaMap(value: Input<Texture | null>);
  /** A texture that perturbs the surface normals. Default `null`. */
  get normalMap(): Texture | null;
  set normalMap(value: Input<Texture | null>);
  /** How strongly the normal map acts. Default (1, 1). */
  get normalScale(): Vector2;
  set normalScale(value: Input<Vector2>);
  /** Light that is added to the lit colour, before the grey. Default black. */
  get emissive(): Color;
  set emissive(value: Input<Color>);
  /** A texture that multiplies `emissive`. Default `null`. */
  get emissiveMap(): Texture | null;
  set emissiveMap(value: Input<Texture | null>);
  /** A factor on the emission's linear light, 0 to 65504. Default 1. */
  get emissiveIntensity(): number;
  set emissiveIntensity(value: Input<number>);
  /**
   * The direction in which the light travels, in world space. Its length is ignored, and a zero vector turns it off.
   * Default (-1, -1, -1).
   */
  get lightDirection(): Vector3;
  set lightDirection(value: Input<Vector3>);
  /** The strength of the diffuse light, 0 to 65504, as a factor on sRGB values. Default 1. */
  get lightPower(): number;
  set lightPower(value: Input<number>);
  /** The light that reaches every side, 0 to 65504, as a factor on sRGB values. Default 0.2. */
  get lightAmbient(): number;
  set lightAmbient(value: Input<number>);
  /** How a colour becomes a grey. Default `"average"`. */
  get formula(): Formula;
  set formula(value: Input<Formula>);
  /** Blends from colour to grey, 0 to 1. Default 1. */
  get intensity(): number;
  set intensity(value: Input<number>);
  /** Uses the scene's lights and shadows instead of the material's own light. Default `false`. */
  get lights(): boolean;
  set lights(value: Input<boolean>);
}

/** The options of `GreyscaleMaterial` and `GreyscaleNodeMaterial`, including those of three's `Material`. */
export interface GreyscaleMaterialOptions extends MaterialParameters, OptionsOf<GreyscaleMaterialProperties> {
  /** Shades each triangle as a flat face. Default `false`. */
  flatShading?: boolean;
  /** Whether the scene's fog covers the material. Default `true`. */
  fog?: boolean;
  /** Draws only the edges of the triangles. Default `false`. */
  wireframe?: boolean;
}

export const mapNames = ["map", "alphaMap", "normalMap", "emissiveMap"] as const;
const mapOption = objectOption("isTexture", "a Texture");

export const materialOptions: OptionTable<GreyscaleMaterialProperties> = {
  map: mapOption,
  color: colorOption(0xffffff),
  alphaMap: mapOption,
  normalMap: mapOption,
  normalScale: { default: [1, 1], validate: validateVector2 },
  emissive: colorOption(0),
  emissiveMap: mapOption,
  emissiveIntensity: numberOption(1, 0, maxHalfFloat),
  lightDirection: { default: [-1, -1, -1], validate: validateVector3 },
  lightPower: numberOption(1, 0, maxHalfFloat),
  lightAmbient: numberOption(0.2, 0, maxHalfFloat),
  formula: { default: "average", validate: validateFormula },
  intensity: intensityOption,
  lights: { default: false, validate: validateBoolean },
};

export type LitMaterial = Material &
  GreyscaleMaterialProperties & { setValues(options?: GreyscaleMaterialOptions): void };

/**
 * Tells whether sampling the map gives sRGB values. The GPU decodes a texture that is tagged as sRGB, but not an
 * untagged one.
 */
export function hasUntaggedMap({ map }: LitMaterial): boolean {
  return map?.colorSpace === NoColorSpace;
}

/**
 * Returns the largest output value. A tone-mapped material keeps its HDR range, so that a composer can map it later.
 */
export function maxValueOf(material: Material): number {
  return material.toneMapped ? maxHalfFloat : 1;
}

/** Tells whether any of the changed options needs another shader. */
export const changesShader = (names: string[]): boolean =>
  ["lights", ...mapNames].some((name) => names.includes(name));
