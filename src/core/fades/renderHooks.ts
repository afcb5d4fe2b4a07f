import type { Camera, Material, Object3D } from "three";

type HookName = "onBeforeRender" | "onAfterRender";
type Hook = (this: Object3D, ...args: unknown[]) => void;

/** Hears a hook, after the user's own function. A scene's hooks come without a material. */
export type RenderListener = (
  object: Object3D,
  renderer: object,
  camera: Camera,
  material?: Material,
) => void;

/** It never changes. So the user may call the old hook from a new one, and nothing recurses. */
interface Tap {
  /** What the user last assigned. */
  readonly own: Hook;
  readonly listeners: readonly RenderListener[];
  /** What three calls. */
  readonly combined: Hook;
}

type Tapped = Record<symbol, Tap>;

/** Objects with the same hook share a tap: one of its own would cost each draw several cache misses. */
const tapsByHook = /* @__PURE__ */ new WeakMap<Hook, Tap[]>();

function tapFor(own: Hook, listeners: readonly RenderListener[]): Tap {
  const taps = tapsByHook.get(own) ?? [];
  const known = taps.find(
    (tap) =>
      tap.listeners.length === listeners.length && tap.listeners.every((one) => listeners.includes(one)),
  );
  if (known) return known;

  const combined: Hook = function (renderer, scene, camera, geometry, material, group) {
    own?.call(this, renderer, scene, camera, geometry, material, group);
    for (let i = 0; i < listeners.length; i++) {
      listeners[i](this, renderer as object, camera as Camera, material as Material | undefined);
    }
  };
  const tap = { own, listeners, combined: listeners.length > 0 ? combined : own };
  if (own) tapsByHook.set(own, [...taps, tap]);
  return tap;
}

/**
 * Listens to one render hook of single objects, while leaving the hook the user's to set.
 * All objects share one accessor and it is never deleted: either would make V8 treat them as slow dictionaries.
 */
class RenderHook {
  readonly #key = Symbol("three-noir");
  readonly #accessor: PropertyDescriptor;
  readonly #name: HookName;

  constructor(name: HookName) {
    this.#name = name;
    const key = this.#key;
    this.#accessor = {
      configurable: true,
      get(this: Tapped): Hook {
        return this[key].combined;
      },
      set(this: Tapped, hook: Hook): void {
        this[key] = tapFor(hook, this[key].listeners);
      },
    };
  }

  listen(object: Object3D, listener: RenderListener): void {
    if (!(this.#key in object)) {
      Object.defineProperty(object, this.#key, {
        value: tapFor(object[this.#name] as Hook, []),
        writable: true,
      });
      Object.defineProperty(object, this.#name, this.#accessor);
    }
    const tapped = object as Object3D & Tapped;
    const { own, listeners } = tapped[this.#key];
    if (!listeners.includes(listener)) tapped[this.#key] = tapFor(own, [...listeners, listener]);
  }

  stopListening(object: Object3D, listener: RenderListener): void {
    const tapped = object as Object3D & Tapped;
    if (!tapped[this.#key]) return;
    const { own, listeners } = tapped[this.#key];
    const others = listeners.filter((other) => other !== listener);
    tapped[this.#key] = tapFor(own, others);
  }
}

export const beforeRender = /* @__PURE__ */ new RenderHook("onBeforeRender");
export const afterRender = /* @__PURE__ */ new RenderHook("onAfterRender");
