import type { GreyscaleHandle, GreyscaleOptions, HandleRoot } from "../core/handles/Handle.js";
import type { HandleManager } from "../core/handles/HandleManager.js";
import { changedProps } from "./props.js";

const sharedHandles = /* @__PURE__ */ new WeakMap<GreyscaleHandle, SharedHandle>();

/** Copies an option's value so that it can be restored. Colours and vectors are edited in place, so they are cloned. */
const snapshot = (value: { isColor?: true; isVector2?: true; clone(): unknown }): unknown =>
  value?.isColor || value?.isVector2 ? value.clone() : value;

/** A handle that several React hooks share. If two hooks set the same option, the later hook wins. */
export class SharedHandle {
  private readonly requests = new Map<object, GreyscaleOptions>();
  private applied: GreyscaleOptions = {};
  /** The value that each option had before a hook set it. */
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

  /** Sets one hook's options, and returns whether the picture may have changed. */
  set(hook: object, options: GreyscaleOptions): boolean {
    const hasChanged = this.apply(new Map(this.requests).set(hook, options));
    this.requests.set(hook, options);
    return hasChanged;
  }

  /** Removes one hook's options. The last hook disposes of the handle, unless the user created it. */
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
