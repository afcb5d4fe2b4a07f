import type { BatchedMesh } from "three";

const listeners = /* @__PURE__ */ new WeakMap<BatchedMesh, (id: number) => void>();

/** Hears of each instance that is deleted, for which three has no event. A later listener replaces this one. */
export function onDeleteInstance(mesh: BatchedMesh, listener: (id: number) => void): void {
  if (!listeners.has(mesh)) {
    const { deleteInstance } = mesh;
    mesh.deleteInstance = function (id) {
      const result = deleteInstance.call(this, id);
      listeners.get(mesh)?.(id);
      return result;
    };
  }
  listeners.set(mesh, listener);
}
