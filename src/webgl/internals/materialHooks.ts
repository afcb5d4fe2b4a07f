import { Material, type WebGLRenderer } from "three";
import { HookWrapper } from "../../core/internals/HookWrapper.js";
import type { Shader } from "./programs.js";

/** What changes a material's shader. */
export interface ShaderPatch {
  /** Differs whenever the patched shader would. */
  readonly key: string;
  /** troika passes no renderer on. */
  apply(shader: Shader, material: Material, renderer: WebGLRenderer | undefined): void;
}

const patchKey = Symbol("three-noir patch");
/** The same in every copy of the library. */
const patchedMark = Symbol.for("three-noir patched");
type Patched = Material & {
  [patchKey]: { patch: ShaderPatch; materialId: number; slot: string; restores: number };
};

export const materialId = (material: Material): number => (material as Material & { id: number }).id;

/** A material that inherits from a patched one, as troika's do, is not patched by that. */
export function patchOf(material: Material): ShaderPatch | undefined {
  const held = (material as Partial<Patched>)[patchKey];
  return held?.materialId === materialId(material) ? held.patch : undefined;
}

export const isPatchedByAnotherCopy = (material: Material): boolean =>
  Object.hasOwn(material, patchedMark) && !patchOf(material);

/** troika derives a material by inheriting from it. A version of its own would hide the base's later edits. */
export function requestCompile(material: Material): void {
  if (Object.hasOwn(material, "version")) material.needsUpdate = true;
  else requestCompile(Object.getPrototypeOf(material));
}

const compileHooks = new HookWrapper<Material["onBeforeCompile"]>((callback) => {
  function wrapper(this: Material | undefined, shader: Shader, renderer: WebGLRenderer): void {
    callback?.call(this, shader, renderer);
    if (this && compileHooks.isOutermost(this, wrapper)) patchOf(this)?.apply(shader, this, renderer);
  }
  // three's default cache key is this text, and different hooks must keep different programs.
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
 * The property that really stores the user's compile hook. troika's `onBeforeCompile` is an accessor that keeps it
 * elsewhere and chains to it by itself. An assignment on behalf of an empty object shows where.
 */
function findCompileSlot(material: Material): string {
  const receiver = {};
  Reflect.set(material, "onBeforeCompile", material.onBeforeCompile, receiver);
  return Object.keys(receiver)[0] ?? "onBeforeCompile";
}

/** Has the patch follow the user's `onBeforeCompile`, now and whatever is assigned later. */
export function attachPatch(material: Material, patch: ShaderPatch): void {
  const slot = findCompileSlot(material);
  Object.defineProperties(material, {
    [patchKey]: { value: { patch, materialId: materialId(material), slot, restores: 0 }, writable: true },
    [patchedMark]: { value: true },
  });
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
  // Meanwhile three may have cached an unpatched program under the patch's key.
  held.restores++;
  requestCompile(material);
}
