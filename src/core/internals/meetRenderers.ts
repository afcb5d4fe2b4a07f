import { Material, Object3D, type Scene } from "three";
import { warnOnce } from "../messages.js";
import { HookWrapper } from "./hooks.js";

// `applyGreyscale` is given no renderer. It meets one when three passes it to an object's `onBeforeRender`.

/** What an entry does with a renderer that draws one of its objects. */
export interface RendererHost {
  /** Hooks the renderer, once and for good. Returns `false` if it is of the other kind. */
  meet(renderer: object): boolean;
  /** What to say of a renderer of the other kind. */
  wrongRenderer: string;
}

const hostsKey = /* @__PURE__ */ Symbol("three-noir hosts");
type Hosted = { [hostsKey]?: readonly RendererHost[] };
type RenderHook = (this: Hosted | undefined, renderer: object, ...others: unknown[]) => void;

/** The renderers that have met their own entry. With both entries in use, the other one has nothing to tell them. */
const served = /* @__PURE__ */ new WeakSet<object>();
let hookOwner: unknown;

/** The object or material whose `onBeforeRender` is running, if it has a host. A `Lensflare` draws from there. */
export const runningHookOwner = (): unknown => hookOwner;

function introduce(renderer: object, hosts: readonly RendererHost[] = []): void {
  let isMet = hosts.length === 0;
  for (const host of hosts) isMet = host.meet(renderer) || isMet;
  if (!isMet && !served.has(renderer)) warnOnce(renderer, hosts[0].wrongRenderer);
}

/** For a host that has met a renderer of its own kind. */
export function markAsServed(renderer: object): void {
  served.add(renderer);
}

/** Objects with the same callback share a wrapper: one of its own would cost each draw several cache misses. */
const wrappers = /* @__PURE__ */ new WeakMap<RenderHook, RenderHook>();
const noCallback: RenderHook = () => {};

const renderHooks = /* @__PURE__ */ new HookWrapper<RenderHook>((given) => {
  const callback = given ?? noCallback;
  const wrapper: RenderHook =
    wrappers.get(callback) ??
    function (renderer, scene, camera, geometry, material, group) {
      introduce(renderer, this?.[hostsKey]);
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
export function hasRenderHook(holder: Object3D | Material): boolean {
  const isThrees = (hook: unknown): boolean =>
    hook === Object3D.prototype.onBeforeRender || hook === Material.prototype.onBeforeRender;
  return !isThrees(holder.onBeforeRender) && !isThrees(renderHooks.callbackOf(holder, "onBeforeRender"));
}

function setHosts(object: Hosted, hosts: readonly RendererHost[]): void {
  Object.defineProperty(object, hostsKey, { value: hosts, writable: true, configurable: true });
}

/** Has each renderer that draws a scene, a mesh or a material meet the host. */
export function addHost(object: object, host: RendererHost): void {
  const hosts = (object as Hosted)[hostsKey] ?? [];
  if (!hosts.includes(host)) setHosts(object, [...hosts, host]);
  renderHooks.install(object, "onBeforeRender");
}

export function removeHost(object: object, host: RendererHost): void {
  const hosts = (object as Hosted)[hostsKey];
  const others = hosts?.filter((other) => other !== host);
  if (others) setHosts(object, others);
}

/** For an object under a handle on `root`. A scene's own hook runs before all of its draws, so its objects need none. */
export function hostObject(object: Object3D, root: Object3D, host: RendererHost): void {
  const coversScene = (root as Scene).isScene && !root.parent;
  if ((object as Scene).isScene || (!coversScene && "material" in object)) addHost(object, host);
  else removeHost(object, host);
}
