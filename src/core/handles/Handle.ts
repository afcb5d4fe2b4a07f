import type { Material, Object3D } from "three";
import { type FormulaProperty, type LookProperties, lookOptions } from "../look/options.js";
import type { LookBackend, LookMethods } from "../look/withLook.js";
import { type Unproxied, unproxied, withLook } from "../look/withLook.js";
import type { Input, OptionsOf, OptionTable } from "../options/validators.js";
import { amountOption, intensityOption, validateNumber } from "../options/validators.js";
import { type RegionProperties, regionOptions } from "../regions/region.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";

/** The object behind a public handle, which does its work. */
export interface HandleBackend extends LookBackend<HandleProperties> {
  onOptionsChange(names: string[]): void;

  ensureInstances(): InstanceIntensities;
}

export type HandleClass = new (backend: HandleBackend) => GreyscaleHandle;

/**
 * Defines the class of the handles that `applyGreyscale` returns. Each renderer has its own, since only TSL accepts
 * nodes.
 */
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

    /** Leaves a handle out of JSON. three copies `userData` as JSON, and a handle belongs to one object only. */
    toJSON(): undefined {}

    protected onOptionsChange(names: string[]): void {
      this.backend().onOptionsChange(names);
    }
  };
}

export interface HandleProperties extends FormulaProperty, RegionProperties, LookProperties {
  /**
   * Shades lit built-in materials as matte plaster, which shows their form without their paint, 0 to 1. It follows `intensity`
   * and the region, and the look acts on the result. Default 0.
   */
  get clay(): number;
  set clay(value: Input<number>);
  /**
   * Below 1, the handle's objects become one see-through layer, 0 to 1. It follows `intensity` and the region, so a region
   * with 0 is a window. Default 1.
   */
  get opacity(): number;
  set opacity(value: Input<number>);
}

/** The options of `applyGreyscale`: a formula, a region, clay, opacity and a look. */
export interface GreyscaleOptions extends OptionsOf<HandleProperties> {}

/** Controls the look of one material, or of one object and those descendants that have no handle of their own. */
export interface GreyscaleHandle extends HandleProperties, LookMethods<GreyscaleOptions> {
  /** On an `InstancedMesh` or `BatchedMesh`, sets one instance's factor on `intensity`, 0 to 1. Default 1. */
  setIntensityAt(index: number, value: number): void;
  /** Returns one instance's factor on `intensity`. */
  getIntensityAt(index: number): number;
  /** Removes the handle. The object follows the nearest handle of its ancestors, or returns to colour. */
  dispose(): void;
}

export function handleOptions(takesNodes: boolean): OptionTable {
  return { ...lookOptions, clay: amountOption, opacity: intensityOption, ...regionOptions(takesNodes) };
}

/** Anything that can have a handle. */
export type HandleRoot = Object3D | Material;
