import { BundleGroup, type Object3D } from "three/webgpu";
import { replaceItems } from "../../core/internals/drawLists.js";
import type { RenderList } from "./renderer.js";

// A `BundleGroup` replays the shaders that it recorded, without looking at its materials or calling any hook.

/** Makes the object record again, if it is a bundle. */
export function invalidateBundle(object: Object3D): void {
  if ((object as BundleGroup).isBundleGroup) (object as BundleGroup).needsUpdate = true;
}

let generation = 0;
const generations = new WeakMap<BundleGroup, number>();

/** Makes every bundle record again. A material cannot find its bundles, so each bundle checks as its matrix is updated. */
export function invalidateAllBundles(): void {
  if (generation++ > 0) return;
  const { updateMatrixWorld } = BundleGroup.prototype;
  BundleGroup.prototype.updateMatrixWorld = function (force) {
    if (generations.get(this) !== generation) this.needsUpdate = true;
    generations.set(this, generation);
    updateMatrixWorld.call(this, force);
  };
}

/** Draws the contents of some of a render's bundles as ordinary items, in this render only. */
export function unbundle(
  list: RenderList,
  isChosen: (bundle: RenderList["bundles"][number]) => boolean,
): void {
  for (const bundle of list.bundles.filter(isChosen)) {
    list.bundles.splice(list.bundles.indexOf(bundle), 1);
    // three draws bundles before the other items.
    for (const name of ["opaque", "transparent", "transparentDoublePass"] as const)
      replaceItems(list[name], bundle.renderList[name].concat(list[name]));
  }
}

/** The key under which each bundle was last recorded, by its own render list. */
const recordedKeys = /* @__PURE__ */ new WeakMap<RenderList, unknown>();

/** Makes each bundle that was recorded under another key record again. It is too late for that in this render, so they are unbundled. */
export function refreshBundles(list: RenderList, key: unknown): void {
  unbundle(list, ({ bundleGroup, renderList }) => {
    const isStale = recordedKeys.get(renderList) !== key;
    if (isStale) bundleGroup.needsUpdate = true;
    recordedKeys.set(renderList, key);
    return isStale;
  });
}
