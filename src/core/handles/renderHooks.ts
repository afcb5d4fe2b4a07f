import type { Object3D } from "three";

// A handle learns of a renderer through `onBeforeRender`, and yet that hook stays the user's to set. So it becomes
// an accessor: an assignment stores the user's callback, and a read gives a function that calls it and then us.

type Hook = (this: unknown, ...args: unknown[]) => void;
export type RendererListener = (renderer: object) => void;

/** It never changes. So a new callback may call the hook that it replaced, and nothing recurses. */
interface HookChain {
  readonly userCallback: Hook;
  readonly listeners: readonly RendererListener[];
  /** What three calls. */
  readonly hook: Hook;
}

/** A mesh, a scene or a material. */
type Hooked = Pick<Object3D, "id"> | { isMaterial: boolean };

const chainKey = /* @__PURE__ */ Symbol("three-noir hooks");
const userCallbackKey = /* @__PURE__ */ Symbol("three-noir user callback");
type Holder = { [chainKey]: HookChain; onBeforeRender: Hook };

/** Objects with the same callback share a chain: one of its own would cost each draw several cache misses. */
const chainsByCallback = /* @__PURE__ */ new WeakMap<Hook, HookChain[]>();

/** Marks a function as our wrapper around a user's callback. */
export function markAsWrapper<Wrapper extends object>(wrapper: Wrapper, userCallback: unknown): Wrapper {
  return Object.assign(wrapper, { [userCallbackKey]: userCallback });
}

/** Code that saves a hook and restores it hands our wrapper back. Wrapping that again would grow the chain. */
export function unwrap<Callback>(hook: Callback): Callback {
  return typeof hook === "function" && userCallbackKey in hook ? (hook[userCallbackKey] as Callback) : hook;
}

function chainFor(userCallback: Hook, listeners: readonly RendererListener[]): HookChain {
  const chains = chainsByCallback.get(userCallback) ?? [];
  const known = chains.find(
    (chain) =>
      chain.listeners.length === listeners.length && chain.listeners.every((one) => listeners.includes(one)),
  );
  if (known) return known;

  const wrapper: Hook = function (renderer, scene, camera, geometry, material, group) {
    userCallback?.call(this, renderer, scene, camera, geometry, material, group);
    for (let i = 0; i < listeners.length; i++) listeners[i](renderer as object);
  };
  const hook = listeners.length > 0 ? markAsWrapper(wrapper, userCallback) : userCallback;
  const chain = { userCallback, listeners, hook };
  if (userCallback) chainsByCallback.set(userCallback, [...chains, chain]);
  return chain;
}

/** All objects share this, and it is never deleted: either would make V8 treat them as slow dictionaries. */
const accessor: PropertyDescriptor & ThisType<Holder> = {
  configurable: true,
  get(): Hook {
    return this[chainKey].hook;
  },
  set(hook: Hook): void {
    setChain(this, chainFor(unwrap(hook), this[chainKey].listeners));
  },
};

/** Defined and not assigned, so that an object which inherits from a hooked one gets its own, hidden too. */
function setChain(holder: Holder, chain: HookChain): void {
  if (Object.hasOwn(holder, chainKey)) holder[chainKey] = chain;
  else Object.defineProperty(holder, chainKey, { value: chain, writable: true, configurable: true });
}

/** Calls `listener` with the renderer, after the user's own `onBeforeRender`. */
export function addRendererListener(object: Hooked, listener: RendererListener): void {
  const holder = object as unknown as Holder;
  if (!(chainKey in object)) {
    setChain(holder, chainFor(holder.onBeforeRender, []));
    Object.defineProperty(holder, "onBeforeRender", accessor);
  }
  const { userCallback, listeners } = holder[chainKey];
  if (!listeners.includes(listener)) setChain(holder, chainFor(userCallback, [...listeners, listener]));
}

export function removeRendererListener(object: Hooked, listener: RendererListener): void {
  const holder = object as unknown as Holder;
  if (!holder[chainKey]?.listeners.includes(listener)) return;
  const { userCallback, listeners } = holder[chainKey];
  const others = listeners.filter((other) => other !== listener);
  setChain(holder, chainFor(userCallback, others));
}
