import { refuse, warn } from "../messages.js";
import { type OptionTable, readOption } from "./readers.js";

// biome-ignore lint/suspicious/noExplicitAny: TypeScript requires this signature of a mixin's base.
type Constructor<Instance = object> = new (...args: any[]) => Instance;

interface Holder {
  /** The underscore keeps three's node materials from copying it. */
  _options?: Record<string, unknown>;
  optionChanged?(name: string): void;
}

/**
 * A subclass of `Base` on which each option of the table is a checked, live property.
 * A class that defines `optionChanged(name)` hears of each new value.
 */
export function withOptions<Properties, Base extends Constructor>(
  Base: Base,
  table: OptionTable,
): new (
  ...args: ConstructorParameters<Base>
) => InstanceType<Base> & Properties {
  // Made on first use, since a base constructor may assign an option before any field exists.
  const valuesOf = (holder: Holder): Record<string, unknown> => {
    holder._options ??= Object.fromEntries(
      Object.entries(table).map(([name, option]) => [name, readOption(option, name, undefined)]),
    );
    return holder._options;
  };

  class WithOptions extends Base {}
  for (const [name, option] of Object.entries(table)) {
    Object.defineProperty(WithOptions.prototype, name, {
      configurable: true,
      get(this: Holder): unknown {
        return valuesOf(this)[name];
      },
      set(this: Holder, value: unknown): void {
        const values = valuesOf(this);
        const previous = values[name];
        values[name] = readOption(option, name, value, previous);
        if (values[name] !== previous) this.optionChanged?.(name);
      },
    });
  }
  return WithOptions as never;
}

/** Assigns all of `options` or, if one is bad, none. Keys outside the table go to `onOther`. */
export function assignOptions(
  target: object,
  table: OptionTable,
  options: unknown = {},
  onOther: (name: string, value: unknown) => void = (name) =>
    warn(`"${name}" is not an option here. The options are ${Object.keys(table).join(", ")}.`),
): void {
  if (typeof options !== "object" || options === null) refuse("options", options, "an object");
  const entries = Object.entries(options);
  for (const [name, value] of entries) {
    if (Object.hasOwn(table, name)) readOption(table[name], name, value);
  }
  for (const [name, value] of entries) {
    if (Object.hasOwn(table, name)) Reflect.set(target, name, value);
    else onOther(name, value);
  }
}
