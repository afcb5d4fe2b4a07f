import { BundleGroup, type Object3D } from "three/webgpu";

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
