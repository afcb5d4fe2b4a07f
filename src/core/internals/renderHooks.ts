import { Material, Object3D, Scene, ShaderMaterial } from "three";
import { setHidden } from "../hiddenProperty.js";
import { warnOnce } from "../messages.js";
import { HookWrapper } from "./HookWrapper.js";

// `applyGreyscale` is not given a renderer. It attaches to one when three passes that renderer to an object's
// `onBeforeRender`.

/** Connects the handles of one entry point to the renderers that draw them. */
export interface RendererAdapter {
  /**
   * Installs the library's hooks on a renderer, once and permanently. Returns `false` for the wrong kind of renderer.
   */
  attach(renderer: object): boolean;
  /** The warning for the wrong kind of renderer. */
  wrongRenderer: string;
}

const adaptersKey = /* @__PURE__ */ Symbol("three-noir hosts");
type Hooked = { [adaptersKey]?: readonly RendererAdapter[] };
type RenderHook = (this: Hooked | undefined, renderer: object, ...others: unknown[]) => void;

/**
 * The renderers that an adapter has attached to. If both entry points are in use, the other one must not warn about
 * these.
 */
const attachedRenderers = /* @__PURE__ */ new WeakSet<object>();
let hookOwner: unknown;
const rendererListeners: ((renderer: object) => void)[] = [];

/** Returns the hooked object or material whose `onBeforeRender` is running. A `Lensflare` draws from that hook. */
export const runningHookOwner = (): unknown => hookOwner;

function attachAdapters(renderer: object, adapters: readonly RendererAdapter[] = []): void {
  let isAttached = adapters.length === 0;
  for (const adapter of adapters) isAttached = adapter.attach(renderer) || isAttached;
  if (!isAttached && !attachedRenderers.has(renderer)) warnOnce(renderer, adapters[0].wrongRenderer);
}

/** Records that an adapter has attached to a renderer. */
export function markAsAttached(renderer: object): void {
  attachedRenderers.add(renderer);
}

/**
 * The wrapper of each callback. Objects share them, since a wrapper per object would cost each draw several cache
 * misses.
 */
const wrappers = /* @__PURE__ */ new WeakMap<RenderHook, RenderHook>();
const noCallback: RenderHook = () => {};

const renderHooks = /* @__PURE__ */ new HookWrapper<RenderHook>((given) => {
  const callback = given ?? noCallback;
  const wrapper: RenderHook =
    wrappers.get(callback) ??
    function (renderer, scene, camera, geometry, material, group) {
      for (const listener of rendererListeners) listener(renderer);
      attachAdapters(renderer, this?.[adaptersKey]);
      const outerOwner = hookOwner;
      hookOwner = this;
      try {
        callback.call(this, renderer, scene, camera, geometry, material, group);
      } finally {
        hookOwner = outerOwner;
      }
    };
  wrappers.set(callback, wrapper);
  return wrapper;
});

/**
 * Tells whether an object or a material has an `onBeforeRender` other than three's default and the library's wrapper.
 */
export function hasRenderHook(owner: Object3D | Material): boolean {
  const isThrees = (hook: unknown): boolean =>
    hook === Object3D.prototype.onBeforeRender || hook === Material.prototype.onBeforeRender;
  return !isThrees(owner.onBeforeRender) && !isThrees(renderHooks.callbackOf(owner, "onBeforeRender"));
}

/**
 * Calls back whenever any renderer starts on a scene or on a full-screen shader. It is for work that must begin with
 * the very first frame, when the library has been given neither the renderer nor the scene.
 */
export function onEveryRenderer(listener: (renderer: object) => void): void {
  if (!rendererListeners.includes(listener)) rendererListeners.push(listener);
  for (const { prototype } of [Scene, ShaderMaterial]) renderHooks.install(prototype, "onBeforeRender");
}

/** Makes the adapter attach to each renderer that draws this scene, mesh or material. */
export function addAdapter(object: object, adapter: RendererAdapter): void {
  const adapters = (object as Hooked)[adaptersKey] ?? [];
  if (!adapters.includes(adapter)) setHidden(object, adaptersKey, [...adapters, adapter]);
  renderHooks.install(object, "onBeforeRender");
}

export function removeAdapter(object: object, adapter: RendererAdapter): void {
  const adapters = (object as Hooked)[adaptersKey];
  const others = adapters?.filter((other) => other !== adapter);
  if (others) setHidden(object, adaptersKey, others);
}

/**
 * Hooks an object that a handle on `root` covers. A scene's hook runs before all of its draws, so its descendants need
 * none.
 */
export function hookObject(object: Object3D, root: Object3D, adapter: RendererAdapter): void {
  const coversScene = (root as Scene).isScene && !root.parent;
  if ((object as Scene).isScene || (!coversScene && "material" in object)) addAdapter(object, adapter);
  else removeAdapter(object, adapter);
}

/** Tells whether none of the user's code runs before or after an object's draw. */
export const hasNoHooks = (object: Object3D): boolean =>
  !hasRenderHook(object) && object.onAfterRender === Object3D.prototype.onAfterRender;
