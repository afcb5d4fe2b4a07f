import type { Object3D } from "three";
import { type Formula, formulaOption } from "../formulas/formulas.js";
import type { LookOptions, LookProperties } from "../look/options.js";
import { lookOptions } from "../look/optionTable.js";
import { numberOption, type OptionTable, objectOption, validateBoolean } from "../options/validators.js";
import { type Region, regionOption } from "../regions/region.js";

interface OwnOptions {
  /** How a colour becomes a grey. Default `"rec601"`. */
  formula?: Formula;
  /**
   * Where the handle acts: a `Sphere`, `Box3` or `Plane`, an array of up to 8, a mask `{ map, bounds }` or, in
   * TSL, a float node. It is held by reference and read each frame. Default `null`, which is everywhere.
   */
  region?: Region | null;
  /** The width of a shape's soft edge, from 0 up, in the region's units. Default 0. */
  regionFeather?: number;
  /** `true` acts outside the region instead. Default `false`. */
  regionInvert?: boolean;
  /** An object in whose local space the region lies, so that it travels along. Default `null`, the world. */
  regionSpace?: Object3D | null;
}

/** The options of `applyGreyscale`: a formula, a region, and the film look. */
export interface GreyscaleOptions extends OwnOptions, LookOptions {}

export interface HandleProperties extends OwnOptions, LookProperties {
  get formula(): Formula;
  set formula(value: OwnOptions["formula"]);
  get region(): Region | null;
  set region(value: OwnOptions["region"]);
  get regionFeather(): number;
  set regionFeather(value: number | undefined);
  get regionInvert(): boolean;
  set regionInvert(value: boolean | undefined);
  get regionSpace(): Object3D | null;
  set regionSpace(value: OwnOptions["regionSpace"]);
}

/** Controls the grey of one object, and of all below it that has no handle of its own. */
export interface GreyscaleHandle extends HandleProperties {
  /**
   * Sets several options: all of them or, if one is bad, none.
   * @example
   * handle.setValues({ intensity: 0.5, exposure: -1 });
   */
  setValues(options?: GreyscaleOptions): this;
  /** On an `InstancedMesh` or `BatchedMesh`, sets one instance's factor on `intensity`, 0 to 1. Default 1. */
  setIntensityAt(index: number, value: number): void;
  /** One instance's factor on `intensity`. */
  getIntensityAt(index: number): number;
  /** Hands the object back to the next handle above it, or to its own colour. */
  dispose(): void;
}

export function handleOptions(takesNodes: boolean): OptionTable<GreyscaleOptions> {
  return {
    formula: formulaOption,
    region: regionOption(takesNodes),
    regionFeather: numberOption(0, 0, 1e9),
    regionInvert: { default: false, validate: validateBoolean },
    regionSpace: objectOption("isObject3D", "an Object3D"),
    ...lookOptions,
  };
}
