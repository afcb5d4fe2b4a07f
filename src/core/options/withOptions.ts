import { throwInvalid, unknownOption, warn } from "../messages.js";
import { type OptionTable, validateOption } from "./validators.js";

// biome-ignore lint/suspicious/noExplicitAny: TypeScript requires this signature of a mixin's base.
export type Constructor<Instance = object> = new (...args: any[]) => Instance;

interface Owner {
  /** The stored values. The underscore stops three's node materials from copying them. */
  _options?: Record<string, unknown>;

  /** Called with the options that an assignment, an in-place edit or one `setValues` call has changed. */
  onOptionsChange?(names: string[]): void;
}

const liveMark = Symbol("three-noir options");

/** Collects the changes of the `assignOptions` call in progress, so that they are reported together. */
let batch: string[] | undefined;

function reportChange(owner: Owner, name: string): void {
  if (batch) batch.push(name);
  else owner.onOptionsChange?.([name]);
}

/** Returns a subclass of `Base` on which each option of the table is a validated, live property. */
export function withOptions<Properties, Base extends Constructor = new () => object>(
  table: OptionTable,
  Base: Base = class {} as Base,
  /** Receives each new value, with the function to call if that value is later edited in place. */
  watch?: (value: unknown, onEdit: () => void) => void,
): new (
  ...args: ConstructorParameters<Base>
) => InstanceType<Base> & Properties {
  const store = (owner: Owner, name: string, value: unknown): void => {
    owner._options ??= {};
    owner._options[name] = value;
    watch?.(value, () => reportChange(owner, name));
  };
  // A default is stored on first use, since a base constructor may assign an option before any field exists.
  const read = (owner: Owner, name: string): unknown => {
    if (owner._options?.[name] === undefined)
      store(owner, name, validateOption(table[name], name, undefined));
    return owner._options?.[name];
  };

  class WithOptions extends Base {}
  Object.defineProperty(WithOptions.prototype, liveMark, { value: true });
  for (const [name, option] of Object.entries(table)) {
    Object.defineProperty(WithOptions.prototype, name, {
      configurable: true,
      get(this: Owner): unknown {
        return read(this, name);
      },
      set(this: Owner, value: unknown): void {
        const previous = read(this, name);
        const checked = validateOption(option, name, value, previous);
        if (checked === previous) return;
        store(this, name, checked);
        reportChange(this, name);
      },
    });
  }
  return WithOptions as never;
}

/** Assigns all of `options`, or none if any is invalid. Keys outside the table go to `setOther`, or cause a warning. */
export function assignOptions(
  target: object,
  table: OptionTable,
  options: unknown = {},
  setOther?: (name: string, value: unknown) => void,
): void {
  if (typeof options !== "object" || options === null) throwInvalid("options", options, "an object");
  if (Object.isFrozen(target)) throw new TypeError("three-noir: a frozen object cannot take options.");
  // If `options` is itself a handle or a pass, its options are accessors on its prototype, and its own keys are not
  // options.
  const names =
    liveMark in options ? Object.keys(table).filter((name) => name in options) : Object.keys(options);
  const entries = names.map((name) => [name, Reflect.get(options, name)] as const);
  for (const [name, value] of entries) {
    if (Object.hasOwn(table, name)) validateOption(table[name], name, value);
  }

  const outerBatch = batch;
  const changed: string[] = [];
  batch = changed;
  try {
    for (const [name, value] of entries) {
      if (Object.hasOwn(table, name)) Reflect.set(target, name, value);
      // Parsed JSON may hold a key such as `__proto__`.
      else if (setOther && !(name in Object.prototype)) setOther(name, value);
      else warn(unknownOption(name, Object.keys(table)));
    }
  } finally {
    batch = outerBatch;
  }
  if (changed.length > 0) (target as Owner).onOptionsChange?.(changed);
}

/** Returns a plain object with every option of the table: the validated value from `options`, or else the default. */
export function checkOptions<Properties>(table: OptionTable, options?: unknown): Properties {
  const given: Record<string, unknown> = {};
  assignOptions(given, table, options);
  const rows = Object.entries(table);
  return Object.fromEntries(
    rows.map(([name, row]) => [name, validateOption(row, name, given[name])]),
  ) as Properties;
}

/**
 * Copies the options of one handle to another. A region is held by reference, and may have been edited in place since it
 * was assigned, so it is not validated again.
 */
export function copyOptions(target: object, source: object): void {
  const { region = null, ...others } = (source as Owner)._options ?? {};
  const owner = Object.assign(target, others) as Owner;
  owner._options = { ...owner._options, region };
  if (region) reportChange(owner, "region");
}
