import { requireInternals } from "../messages.js";
import { perRenderer } from "../perRenderer.js";

// The only code that replaces a renderer's methods. A method is wrapped when its first listener is added, once and for
// good: a wrapper that is removed again takes with it any wrapper that other code has added since.

// biome-ignore lint/suspicious/noExplicitAny: A method may take any parameters.
type Method = (...parameters: any[]) => unknown;

/** Receives the method as the earlier listeners have left it, and returns the function to call in its place. */
export type Listener<Of> = (next: Of) => Of;

/** One wrapped method, named by its path from the renderer, such as `"renderLists.get"`. */
class Hook {
  private owner: object | undefined;
  private readonly listeners: Listener<Method>[] = [];
  /** The chain of listeners, which ends at the owner's own method. */
  private call!: Method;

  constructor(
    private readonly renderer: object,
    private readonly path: string,
  ) {
    this.install();
  }

  add(listener: Listener<Method>): void {
    this.listeners.push(listener);
    this.call = listener(this.call);
  }

  /** Wraps the method, unless its owner is still the one that was wrapped. */
  install(): void {
    const names = this.path.split(".");
    const key = names.pop() as string;
    const owner = names.reduce((object, name) => Object(object)[name], this.renderer) as Record<
      string,
      Method
    >;
    if (owner && owner === this.owner) return;
    requireInternals({ [this.path]: owner?.[key] });
    this.owner = owner;
    this.call = this.listeners.reduce((next, listener) => listener(next), owner[key].bind(owner));
    owner[key] = (...parameters) => this.call(...parameters);
  }
}

const hooksOf = /* @__PURE__ */ perRenderer(() => new Map<string, Hook>());

/** Adds a listener to one of a renderer's methods, permanently. The listener that is added last is called first. */
export function addHook<Of extends Method>(renderer: object, path: string, listener: Listener<Of>): void {
  const hooks = hooksOf(renderer);
  const hook = hooks.get(path) ?? new Hook(renderer, path);
  hooks.set(path, hook);
  hook.add((next) => listener(next as Of));
}

/** Wraps the methods of any parts that the renderer has replaced, as it does when its context is restored. */
export function reinstallHooks(renderer: object): void {
  for (const hook of hooksOf(renderer).values()) hook.install();
}
