import type { BatchedMesh, Object3D } from "three";
import { warnOnce } from "../messages.js";
import { runningHookOwner } from "./renderHooks.js";

const listenersKey = Symbol("three-noir clone listeners");

/** Hears of each `clone()` of an object or a material. `SkeletonUtils.clone` and a parent's `clone` call it too. */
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
  Object.defineProperties(source, {
    [listenersKey]: { value: listeners, writable: true },
    clone: { value: cloneAndNotify, writable: true, configurable: true },
  });
}

const deleteListeners = /* @__PURE__ */ new WeakMap<BatchedMesh, (id: number) => void>();

/** Hears of each instance that is deleted, for which three has no event. A later listener replaces this one. */
export function onDeleteInstance(mesh: BatchedMesh, listener: (id: number) => void): void {
  if (!deleteListeners.has(mesh)) {
    const { deleteInstance } = mesh;
    mesh.deleteInstance = function (id) {
      const result = deleteInstance.call(this, id);
      deleteListeners.get(mesh)?.(id);
      return result;
    };
  }
  deleteListeners.set(mesh, listener);
}

type Text = Object3D & { _prepareForRender?(...parameters: unknown[]): void };

const watched = new WeakSet<object>();

/** A member of troika's `BatchedText` is in no scene and is never drawn. The batch has it fill in its own material. */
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
