import type { Material, Object3D } from "three";
import { type FormulaProperty, type LookProperties, lookOptions } from "../look/options.js";
import type { LookMethods } from "../look/withLook.js";
import type { OptionsOf } from "../options/types.js";
import type { OptionTable } from "../options/validators.js";
import { type RegionProperties, regionOptions } from "../regions/region.js";

export interface HandleProperties extends FormulaProperty, RegionProperties, LookProperties {}

/** The options of `applyGreyscale`: a formula, a region, and the film look. */
export interface GreyscaleOptions extends OptionsOf<HandleProperties> {}

/** Controls the grey of one material, or of one object and all below it that has no handle of its own. */
export interface GreyscaleHandle extends HandleProperties, LookMethods<GreyscaleOptions> {
  /** On an `InstancedMesh` or `BatchedMesh`, sets one instance's factor on `intensity`, 0 to 1. Default 1. */
  setIntensityAt(index: number, value: number): void;
  /** One instance's factor on `intensity`. */
  getIntensityAt(index: number): number;
  /** Hands the object back to the next handle above it, or to its own colour. */
  dispose(): void;
}

export function handleOptions(takesNodes: boolean): OptionTable {
  return { ...lookOptions, ...regionOptions(takesNodes) };
}

/** What can have a handle. */
export type HandleRoot = Object3D | Material;
