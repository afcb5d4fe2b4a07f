import type { BatchedMesh, Object3D } from "three";
import { setHidden } from "../hiddenProperty.js";
import { warnOnce } from "../messages.js";
import { runningHookOwner } from "./renderHooks.js";

const listenersKey = Symbol("three-noir clone listeners");

/**
 * Calls the listener after each `clone()` of an object or a material, including those made by `SkeletonUtils.clone` or
 * a parent's `clone`.
 */
export function onClone<Source extends { clone(): unknown }>(
  source: Source,
  listener: (source: Source, copy: Source) => void,
): void {
  const known = Object.getOwnPropertyDescriptor(source, listenersKey)?.value as
    | Set<typeof listener>
    | undefined;
  if (known) {
    known.add(listener);
    return;
  }
  const listeners = new Set([listener]);
  const { clone } = source;
  function cloneAndNotify(this: Source, ...parameters: []): Source {
    const copy = clone.apply(this, parameters) as Source;
    for (const each of listeners) each(this, copy);
    return copy;
  }
  setHidden(source, listenersKey, listeners);
  setHidden(source, "clone", cloneAndNotify);
}

const deleteListeners = /* @__PURE__ */ new WeakMap<BatchedMesh, Set<(id: number) => void>>();

/** Returns the set of listeners that are called for each deleted instance, since three has no event for that. */
export function deleteListenersOf(mesh: BatchedMesh): Set<(id: number) => void> {
  const known = deleteListeners.get(mesh);
  if (known) return known;
  const listeners = new Set<(id: number) => void>();
  const { deleteInstance } = mesh;
  mesh.deleteInstance = function (id) {
    const result = deleteInstance.call(this, id);
    for (const listener of listeners) listener(id);
    return result;
  };
  deleteListeners.set(mesh, listeners);
  return listeners;
}

type Text = Object3D & { _prepareForRender?(...parameters: unknown[]): void };

const watched = new WeakSet<object>();

/**
 * Warns once if a greyed troika `Text` belongs to a `BatchedText`. Such a member is never drawn itself: the batch only
 * calls its `_prepareForRender`.
 */
export function warnIfBatched(text: Text, hasHandle: () => boolean): void {
  const { _prepareForRender: prepare } = text;
  if (!prepare || watched.has(text)) return;
  watched.add(text);
  text._prepareForRender = function (...parameters) {
    if (!text.parent && runningHookOwner() !== text && hasHandle()) {
      warnOnce(
        text,
        "a member of a BatchedText is drawn by its batch, and stays in colour. Grey the BatchedText instead.",
      );
    }
    prepare.apply(this, parameters);
  };
}
