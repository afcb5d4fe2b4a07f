import type { Material, Object3D } from "three";
import { type FormulaProperty, type LookProperties, lookOptions } from "../look/options.js";
import type { LookBackend, LookMethods } from "../look/withLook.js";
import { type Unproxied, unproxied, withLook } from "../look/withLook.js";
import type { OptionsOf, OptionTable } from "../options/validators.js";
import { intensityOption, validateNumber } from "../options/validators.js";
import { type RegionProperties, regionOptions } from "../regions/region.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";

/** What does a handle's work. */
export interface HandleBackend extends LookBackend<HandleProperties> {
  onOptionsChange(names: string[]): void;

  ensureInstances(): InstanceIntensities;
}

export type HandleClass = new (backend: HandleBackend) => GreyscaleHandle;

/** The class of what `applyGreyscale` returns. Each renderer has its own, since their options differ. */
export function defineHandle(table: OptionTable): HandleClass {
  return class Handle extends withLook<HandleProperties>(table) implements GreyscaleHandle {
    private readonly backend: Unproxied<HandleBackend>;

    constructor(backend: HandleBackend) {
      super();
      this.backend = unproxied(backend);
    }

    setIntensityAt(index: number, value: number): void {
      const instances = this.backend().ensureInstances();
      instances.set(index, validateNumber(value, "intensity", intensityOption));
    }

    getIntensityAt(index: number): number {
      return this.backend().ensureInstances().get(index);
    }

    /** three clones and stores `userData` as JSON. A handle belongs to one object, so it is left out. */
    toJSON(): undefined {}

    protected onOptionsChange(names: string[]): void {
      this.backend().onOptionsChange(names);
    }
  };
}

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
