import { Material, Object3D, type Scene } from "three";
import { warnOnce } from "../messages.js";
import { HookWrapper } from "./HookWrapper.js";

// `applyGreyscale` is given no renderer. It meets one when three passes it to an object's `onBeforeRender`.

/** What an entry does with a renderer that draws one of its objects. */
export interface RendererAdapter {
  /** Hooks the renderer, once and for good. Returns `false` if it is of the other kind. */
  attach(renderer: object): boolean;
  /** What to say of a renderer of the other kind. */
  wrongRenderer: string;
}

const adaptersKey = /* @__PURE__ */ Symbol("three-noir hosts");
type Hooked = { [adaptersKey]?: readonly RendererAdapter[] };
type RenderHook = (this: Hooked | undefined, renderer: object, ...others: unknown[]) => void;

/** The renderers that have met their own entry. With both entries in use, the other one has nothing to tell them. */
const attachedRenderers = /* @__PURE__ */ new WeakSet<object>();
let hookOwner: unknown;

/** The object or material whose `onBeforeRender` is running, if it has a host. A `Lensflare` draws from there. */
export const runningHookOwner = (): unknown => hookOwner;

function attachAdapters(renderer: object, adapters: readonly RendererAdapter[] = []): void {
  let isAttached = adapters.length === 0;
  for (const adapter of adapters) isAttached = adapter.attach(renderer) || isAttached;
  if (!isAttached && !attachedRenderers.has(renderer)) warnOnce(renderer, adapters[0].wrongRenderer);
}

/** For a host that has met a renderer of its own kind. */
export function markAsAttached(renderer: object): void {
  attachedRenderers.add(renderer);
}

/** Objects with the same callback share a wrapper: one of its own would cost each draw several cache misses. */
const wrappers = /* @__PURE__ */ new WeakMap<RenderHook, RenderHook>();
const noCallback: RenderHook = () => {};

const renderHooks = /* @__PURE__ */ new HookWrapper<RenderHook>((given) => {
  const callback = given ?? noCallback;
  const wrapper: RenderHook =
    wrappers.get(callback) ??
    function (renderer, scene, camera, geometry, material, group) {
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

/** Whether anyone's code but ours runs before a draw of this object or material. */
export function hasRenderHook(owner: Object3D | Material): boolean {
  const isThrees = (hook: unknown): boolean =>
    hook === Object3D.prototype.onBeforeRender || hook === Material.prototype.onBeforeRender;
  return !isThrees(owner.onBeforeRender) && !isThrees(renderHooks.callbackOf(owner, "onBeforeRender"));
}

function setAdapters(object: Hooked, adapters: readonly RendererAdapter[]): void {
  Object.defineProperty(object, adaptersKey, { value: adapters, writable: true, configurable: true });
}

/** Has each renderer that draws a scene, a mesh or a material meet the host. */
export function addAdapter(object: object, adapter: RendererAdapter): void {
  const adapters = (object as Hooked)[adaptersKey] ?? [];
  if (!adapters.includes(adapter)) setAdapters(object, [...adapters, adapter]);
  renderHooks.install(object, "onBeforeRender");
}

export function removeAdapter(object: object, adapter: RendererAdapter): void {
  const adapters = (object as Hooked)[adaptersKey];
  const others = adapters?.filter((other) => other !== adapter);
  if (others) setAdapters(object, others);
}

/** For an object under a handle on `root`. A scene's own hook runs before all of its draws, so its objects need none. */
export function hookObject(object: Object3D, root: Object3D, adapter: RendererAdapter): void {
  const coversScene = (root as Scene).isScene && !root.parent;
  if ((object as Scene).isScene || (!coversScene && "material" in object)) addAdapter(object, adapter);
  else removeAdapter(object, adapter);
}
