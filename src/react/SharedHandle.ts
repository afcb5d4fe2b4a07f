import type { GreyscaleHandle, GreyscaleOptions, HandleRoot } from "../core/handles/Handle.js";
import type { HandleManager } from "../core/handles/HandleManager.js";
import { changedProps } from "./props.js";

const sharedHandles = /* @__PURE__ */ new WeakMap<GreyscaleHandle, SharedHandle>();

/** Colours and vectors are edited in place, so what is to be restored must be a copy. A region is held by reference. */
const snapshot = (value: { isColor?: true; isVector2?: true; clone(): unknown }): unknown =>
  value?.isColor || value?.isVector2 ? value.clone() : value;

/** The handle that some hooks share. Where two name the same option, the later one wins. */
export class SharedHandle {
  private readonly requests = new Map<object, GreyscaleOptions>();
  private applied: GreyscaleOptions = {};
  /** What each option was before a hook named it. */
  private readonly earlier: Record<string, unknown> = {};

  private constructor(
    readonly handle: GreyscaleHandle,
    private readonly isOurs: boolean,
  ) {}

  static of(handles: HandleManager, target: HandleRoot): SharedHandle {
    const isNew = !handles.registry.own(target);
    const handle = handles.apply(target);
    if (!sharedHandles.has(handle)) sharedHandles.set(handle, new SharedHandle(handle, isNew));
    return sharedHandles.get(handle) as SharedHandle;
  }

  /** Returns whether the picture may have changed. */
  set(hook: object, options: GreyscaleOptions): boolean {
    const hasChanged = this.apply(new Map(this.requests).set(hook, options));
    this.requests.set(hook, options);
    return hasChanged;
  }

  /** The last hook to leave disposes of a handle that a hook made. The user's own is left as it was. */
  leave(hook: object): void {
    this.requests.delete(hook);
    this.apply(this.requests);
    if (this.requests.size > 0) return;
    sharedHandles.delete(this.handle);
    if (this.isOurs) this.handle.dispose();
  }

  private apply(requests: Map<object, GreyscaleOptions>): boolean {
    const { handle, earlier } = this;
    const entries = [...requests.values()].flatMap(Object.entries).filter(([, value]) => value !== undefined);
    const wanted: GreyscaleOptions = Object.fromEntries(entries);
    const changes = Object.entries(changedProps(this.applied, wanted) ?? {});
    for (const [name] of changes)
      if (!(name in this.applied) && !this.isOurs) earlier[name] = snapshot(Reflect.get(handle, name));
    handle.setValues(
      Object.fromEntries(changes.map(([name, value]) => [name, value === undefined ? earlier[name] : value])),
    );
    this.applied = wanted;
    return changes.length > 0;
  }
}
