import { withLook } from "../look/withLook.js";
import { intensityOption, type OptionTable, validateNumber } from "../options/validators.js";
import { type Unproxied, unproxied } from "../unproxied.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";
import type { GreyscaleHandle, HandleProperties } from "./options.js";

/** What does a handle's work. */
export interface HandleListener {
  onFirstUse(name: string): void;
  onOptionsChange(names: string[]): void;
  onPrepare(looks: HandleProperties[]): void;
  ensureInstances(): InstanceIntensities;
  dispose(): void;
}

export type HandleClass = new (listener: HandleListener) => GreyscaleHandle;

/** The class of what `applyGreyscale` returns. Each renderer has its own, since their options differ. */
export function defineHandle(table: OptionTable): HandleClass {
  return class Handle extends withLook<HandleProperties>(table) implements GreyscaleHandle {
    private readonly listener: Unproxied<HandleListener>;

    constructor(listener: HandleListener) {
      super();
      this.listener = unproxied(listener);
    }

    setIntensityAt(index: number, value: number): void {
      const instances = this.listener().ensureInstances();
      instances.set(index, validateNumber(value, "intensity", intensityOption));
    }

    getIntensityAt(index: number): number {
      return this.listener().ensureInstances().get(index);
    }

    dispose(): void {
      this.listener().dispose();
    }

    /** three clones and stores `userData` as JSON. A handle belongs to one object, so it is left out. */
    toJSON(): undefined {}

    protected onFirstUse(name: string): void {
      this.listener().onFirstUse(name);
    }

    protected onOptionsChange(names: string[]): void {
      this.listener().onOptionsChange(names);
    }

    protected onPrepare(looks: HandleProperties[]): void {
      this.listener().onPrepare(looks);
    }
  };
}
