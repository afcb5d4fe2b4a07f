import { intensityOption, type OptionTable, validateNumber } from "../options/validators.js";
import { assignOptions, withOptions } from "../options/withOptions.js";
import { type Unproxied, unproxied } from "../unproxied.js";
import type { HandleState } from "./HandleState.js";
import type { GreyscaleHandle, GreyscaleOptions, HandleProperties } from "./options.js";

export type HandleClass = new (state: HandleState) => GreyscaleHandle;

/** The class of what `applyGreyscale` returns. Each renderer has its own, since their options differ. */
export function defineHandle(table: OptionTable<GreyscaleOptions>): HandleClass {
  return class Handle extends withOptions<HandleProperties>(table) implements GreyscaleHandle {
    private readonly state: Unproxied<HandleState>;

    constructor(state: HandleState) {
      super();
      this.state = unproxied(state);
    }

    setValues(options?: GreyscaleOptions): this {
      assignOptions(this, table, options);
      return this;
    }

    setIntensityAt(index: number, value: number): void {
      this.state()
        .ensureInstances()
        .set(index, validateNumber(value, "intensity", intensityOption));
    }

    getIntensityAt(index: number): number {
      return this.state().ensureInstances().get(index);
    }

    dispose(): void {
      this.state().dispose();
    }

    /** three clones and stores `userData` as JSON. A handle belongs to one object, so it is left out. */
    toJSON(): undefined {}

    protected onOptionSet(name: string): void {
      this.state().onOptionSet(name);
    }
  };
}
