import type { OptionsOf, OptionTable } from "../options/validators.js";
import { assignOptions, type Constructor, checkOptions, withOptions } from "../options/withOptions.js";

/** The methods that handles and passes share. */
export interface LookMethods<Options> {
  /**
   * Sets several options at once. If any value is invalid, it throws and sets none.
   * @example
   * noir.setValues({ ...presets.sepia, grain: 0 });
   */
  setValues(options?: Options): this;
  /**
   * Adds the steps of some looks to the shader permanently, without changing the picture. After the next frame, or
   * after `renderer.compileAsync` for a handle, switching between those looks compiles nothing.
   * @example
   * noir.prepare(presets.noir, presets.nitrate);
   */
  prepare(...looks: Options[]): this;
  /** Frees the shaders, textures and render targets that this object made. */
  dispose(): void;
}

/** The object that does the work of a handle or a pass. Each keeps one in its `backend` field. */
export interface LookBackend<Properties> {
  /** Receives the looks given to `prepare`, once all of them are valid. */
  prepare(looks: Properties[]): void;
  dispose(): void;
}

/** Calls back whenever a component of a colour or a `Vector2` is edited, as by `handle.inkColor.set("red")`. */
function watchEdits(value: unknown, onEdit: () => void): void {
  if (Array.isArray(value)) for (const item of value) watchEdits(item, onEdit);
  const { isColor, isVector2 } = Object(value);
  for (const key of isColor ? "rgb" : isVector2 ? "xy" : "") {
    let component: number = Object(value)[key];
    Object.defineProperty(value, key, {
      get: (): number => component,
      set(edited: number): void {
        if (edited === component) return;
        component = edited;
        onEdit();
      },
    });
  }
}

/** Extends `withOptions` with the methods that handles and passes share. The subclass must define `backend`. */
export function withLook<Properties, Base extends Constructor = new () => object>(
  table: OptionTable,
  Base?: Base,
): new (
  ...args: ConstructorParameters<Base>
) => InstanceType<Base> & Properties & LookMethods<OptionsOf<Properties>> {
  abstract class WithLook extends withOptions<object, Constructor>(table, Base, watchEdits) {
    protected abstract readonly backend: Unproxied<LookBackend<Properties>>;

    setValues(options?: unknown): this {
      assignOptions(this, table, options);
      return this;
    }

    prepare(...looks: unknown[]): this {
      this.backend().prepare(looks.map((look) => checkOptions<Properties>(table, look)));
      return this;
    }

    dispose(): void {
      this.backend().dispose();
      // A node announces its disposal with an event.
      (Base?.prototype as Partial<LookBackend<Properties>> | undefined)?.dispose?.call(this);
    }
  }
  return WithLook as never;
}

export type Unproxied<Value> = () => Value;

/**
 * Hides internal state from Vue's and Valtio's deep proxies, which do not look inside functions. three compares
 * targets, textures and materials by identity, so it must never receive a proxy of one.
 */
export function unproxied<Value>(value: Value): Unproxied<Value> {
  return () => value;
}
