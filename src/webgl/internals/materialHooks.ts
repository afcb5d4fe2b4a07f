import { Material, type WebGLRenderer } from "three";
import { setHidden } from "../../core/hiddenProperty.js";
import { HookWrapper } from "../../core/internals/HookWrapper.js";
import { materialId } from "../../core/internals/standIns.js";
import type { Shader } from "./programs.js";

/** An edit to a material's shader. */
export interface ShaderPatch {
  /** A cache key that changes whenever the patched shader would. */
  readonly key: string;
  /** Edits the shader. `renderer` is `undefined` for troika's materials, which do not pass it on. */
  apply(shader: Shader, material: Material, renderer: WebGLRenderer | undefined): void;
}

const patchKey = Symbol("three-noir patch");
/** Marks a patched material. The symbol is shared by every copy of the library. */
const patchedMark = Symbol.for("three-noir patched");
type Patched = Material & {
  [patchKey]: { patch: ShaderPatch; materialId: number; slot: string; restores: number };
};

/** Returns a material's own patch. A material that only inherits from a patched one, as troika's do, has none. */
export function patchOf(material: Material): ShaderPatch | undefined {
  const held = (material as Partial<Patched>)[patchKey];
  return held?.materialId === materialId(material) ? held.patch : undefined;
}

export const isPatchedByAnotherCopy = (material: Material): boolean =>
  Object.hasOwn(material, patchedMark) && !patchOf(material);

/**
 * Makes three recompile a material. troika's materials inherit `version` from a base material, and giving them their
 * own would hide the base's later updates.
 */
export function requestCompile(material: Material): void {
  if (Object.hasOwn(material, "version")) material.needsUpdate = true;
  else requestCompile(Object.getPrototypeOf(material));
}

const compileHooks = new HookWrapper<Material["onBeforeCompile"]>((callback) => {
  function wrapper(this: Material | undefined, shader: Shader, renderer: WebGLRenderer): void {
    callback?.call(this, shader, renderer);
    if (this && compileHooks.isOutermost(this, wrapper)) patchOf(this)?.apply(shader, this, renderer);
  }
  // three's default program cache key is the hook's source text, and different hooks must keep different programs.
  wrapper.toString = () => String(callback);
  return wrapper;
}, requestCompile);

export const hasCompileHook = (material: Material): boolean =>
  compileHooks.callbackOf(material, "onBeforeCompile") !== Material.prototype.onBeforeCompile;

const keyHooks: HookWrapper<Material["customProgramCacheKey"]> = new HookWrapper(
  (callback) =>
    function wrapper(this: Material | undefined): string {
      const key = callback.call(this);
      return this && keyHooks.isOutermost(this, wrapper)
        ? `${key}|three-noir ${patchOf(this)?.key} ${(this as Patched)[patchKey].restores}`
        : key;
    },
  requestCompile,
);

/**
 * Returns the name of the property that stores the user's compile hook. troika's `onBeforeCompile` is an accessor that
 * stores it under another name. Assigning with an empty object as the receiver reveals that name.
 */
function findCompileSlot(material: Material): string {
  const receiver = {};
  Reflect.set(material, "onBeforeCompile", material.onBeforeCompile, receiver);
  return Object.keys(receiver)[0] ?? "onBeforeCompile";
}

/** Makes the patch run after the user's `onBeforeCompile`, including any that is assigned later. */
export function attachPatch(material: Material, patch: ShaderPatch): void {
  const slot = findCompileSlot(material);
  setHidden(material, patchKey, { patch, materialId: materialId(material), slot, restores: 0 });
  setHidden(material, patchedMark, true);
  compileHooks.install(material, slot);
  keyHooks.install(material, "customProgramCacheKey");
}

/** Wraps a patched material's hooks again if they were deleted, as `CSM.dispose` does. */
export function restoreHooks(material: Material): void {
  const held = (material as Patched)[patchKey];
  if (
    compileHooks.isInstalled(material, held.slot) &&
    keyHooks.isInstalled(material, "customProgramCacheKey")
  )
    return;
  compileHooks.install(material, held.slot);
  keyHooks.install(material, "customProgramCacheKey");
  // While the hooks were gone, three may have cached an unpatched program under the patch's key.
  held.restores++;
  requestCompile(material);
}
