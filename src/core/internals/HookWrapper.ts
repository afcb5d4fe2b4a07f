import { setHidden } from "../hiddenProperty.js";

// A hook such as `onBeforeRender` holds a single function, and users may assign their own. So the library turns the
// property into an accessor: assigning stores the user's callback, and reading returns the library's wrapper around it.

// biome-ignore lint/suspicious/noExplicitAny: A hook may take any parameters.
type Hook = (this: any, ...parameters: any[]) => unknown;
type Owner = Record<string | symbol, Hook | undefined>;

/** Keeps a wrapper around one hook, on any number of objects. */
export class HookWrapper<Callback extends Hook> {
  /** The key under which an object stores its wrapper. */
  private readonly key = Symbol("three-noir hook");
  private readonly callbacks = new WeakMap<Hook, Callback>();
  /** All objects share an accessor, or V8 would treat them as slow dictionaries. */
  private readonly accessors = new Map<string, PropertyDescriptor>();

  constructor(
    private readonly wrap: (callback: Callback) => Callback,
    private readonly onReplace?: (object: never) => void,
  ) {}

  /** Wraps the hook, unless it is already wrapped. Deleting the property removes the wrapper. */
  install(object: object, name: string): void {
    const owner = object as Owner;
    if (this.isInstalled(object, name) && Object.getOwnPropertyDescriptor(object, name)?.get) return;
    this.store(owner, owner[name]);
    Object.defineProperty(object, name, this.accessorFor(name));
  }

  /** Tells whether the hook is wrapped. It is fast enough to call for each draw. */
  isInstalled(object: object, name: string): boolean {
    return this.isOutermost(object, (object as Owner)[name]);
  }

  /**
   * Tells whether `wrapper` is the object's current hook, and not one that user code has chained to, copied or
   * inherited.
   */
  isOutermost(object: object, wrapper: unknown): boolean {
    return (object as Owner)[this.key] === wrapper && Object.hasOwn(object, this.key);
  }

  /** Returns the user's callback, whether or not the hook is wrapped. */
  callbackOf(object: object, name: string): Callback {
    return this.unwrap((object as Owner)[name]);
  }

  /**
   * Returns the callback inside a wrapper. Code that saves and restores a hook assigns the wrapper, and wrapping that
   * again would grow the chain.
   */
  private unwrap(hook: Hook | undefined): Callback {
    return ((hook && this.callbacks.get(hook)) ?? hook) as Callback;
  }

  private store(owner: Owner, hook: Hook | undefined): void {
    const callback = this.unwrap(hook);
    const wrapper = this.wrap(callback);
    this.callbacks.set(wrapper, callback);
    setHidden(owner, this.key, wrapper);
  }

  private assign(owner: Owner, name: string, hook: Hook): void {
    if (!Object.hasOwn(owner, this.key)) {
      // The object only inherits from a hooked object, as troika's materials do.
      Object.defineProperty(owner, name, {
        value: hook,
        configurable: true,
        enumerable: true,
        writable: true,
      });
    } else if (this.unwrap(hook) !== this.unwrap(owner[this.key])) {
      this.store(owner, hook);
      this.onReplace?.(owner as never);
    }
  }

  private accessorFor(name: string): PropertyDescriptor {
    const hooks = this;
    const accessor = this.accessors.get(name) ?? {
      configurable: true,
      enumerable: true,
      get(this: Owner): unknown {
        return this[hooks.key];
      },
      set(this: Owner, hook: Hook): void {
        hooks.assign(this, name, hook);
      },
    };
    this.accessors.set(name, accessor);
    return accessor;
  }
}
