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

interface Tap {
  /** What the user last assigned. */
  own: Hook;
  listeners: RenderListener[];
  /** What three calls. */
  combined: Hook;
}

type Tapped = Record<symbol, Tap>;

/**
 * Each assignment gets a new function, closed over that assignment's hook. So the user may keep the old value
 * and call it from the new one, and nothing recurses, though a listener then hears twice.
 */
function combine(tap: Tap): void {
  const { own, listeners } = tap;
  const combined: Hook = function (renderer, scene, camera, geometry, material, group) {
    own?.call(this, renderer, scene, camera, geometry, material, group);
    for (let i = 0; i < listeners.length; i++) {
      listeners[i](this, renderer as object, camera as Camera, material as Material | undefined);
    }
  };
  tap.combined = listeners.length > 0 ? combined : own;
}

/**
 * Listens to one render hook of single objects, while leaving the hook the user's to set.
 * All objects share one accessor and it is never deleted: either would make V8 treat them as slow dictionaries.
 */
class RenderHook {
  private readonly key = Symbol("three-noir");
  private readonly accessor: PropertyDescriptor;

  constructor(private readonly name: HookName) {
    const { key } = this;
    this.accessor = {
      configurable: true,
      get(this: Tapped): Hook {
        return this[key].combined;
      },
      set(this: Tapped, hook: Hook): void {
        this[key].own = hook;
        combine(this[key]);
      },
    };
  }

  listen(object: Object3D, listener: RenderListener): void {
    if (!(this.key in object)) {
      const own = object[this.name] as Hook;
      Object.defineProperty(object, this.key, { value: { own, listeners: [], combined: own } satisfies Tap });
      Object.defineProperty(object, this.name, this.accessor);
    }
    this.stopListening(object, listener);
    const tap = (object as Object3D & Tapped)[this.key];
    tap.listeners.push(listener);
    combine(tap);
  }

  stopListening(object: Object3D, listener: RenderListener): void {
    const tap: Tap | undefined = (object as Object3D & Tapped)[this.key];
    if (!tap) return;
    tap.listeners = tap.listeners.filter((other) => other !== listener);
    combine(tap);
  }
}

export const beforeRender = /* @__PURE__ */ new RenderHook("onBeforeRender");
export const afterRender = /* @__PURE__ */ new RenderHook("onAfterRender");
