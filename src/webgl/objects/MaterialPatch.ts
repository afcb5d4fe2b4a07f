import type { Material } from "three";
import { warn } from "../../core/messages.js";
import { patchShader } from "./patchShader.js";

type CompileHook = Material["onBeforeCompile"];

/**
 * The property that really stores the user's hook. troika's `onBeforeCompile` is an accessor that keeps it
 * elsewhere and chains to it by itself, so wrapping what that accessor returns would recurse.
 */
function findHookSlot(material: Material): string {
  const receiver = {};
  Reflect.set(material, "onBeforeCompile", material.onBeforeCompile, receiver);
  return Object.keys(receiver)[0] ?? "onBeforeCompile";
}

/** troika derives a material by inheriting from it. A version of its own would hide the base's later edits. */
function requestCompile(material: Material): void {
  if (Object.hasOwn(material, "version")) material.needsUpdate = true;
  else requestCompile(Object.getPrototypeOf(material));
}

/**
 * Wraps one material's `onBeforeCompile` and `customProgramCacheKey`. The user may replace either at any time,
 * so `renew` runs before each draw. A patch is for good: at intensity 0 it changes nothing, whereas taking it
 * off and on again would leave three a cached program without our uniforms.
 */
export class MaterialPatch {
  readonly #slot: string;
  #compileHook: unknown = null;
  #keyHook: unknown = null;
  /** Counts compiles that went past a replaced hook, after which no cached program can be trusted. */
  #generation = 0;
  #hasWarned = false;
  readonly #material: Material;

  constructor(material: Material) {
    this.#material = material;
    this.#slot = findHookSlot(material);
    this.renew();
  }

  renew(): void {
    if (this.#isIntact()) return;
    if (Reflect.get(this.#material, this.#slot) !== this.#compileHook) this.#wrapCompileHook();
    if (this.#material.customProgramCacheKey !== this.#keyHook) this.#wrapKeyHook();
    requestCompile(this.#material);
  }

  #isIntact(): boolean {
    const material = this.#material as Material & Record<string, unknown>;
    return material[this.#slot] === this.#compileHook && material.customProgramCacheKey === this.#keyHook;
  }

  // A wrapper that the user has chained to, copied or inherited only passes the call on.

  #wrapCompileHook(): void {
    const material = this.#material;
    const slot = this.#slot;
    const patch = this;
    const own: CompileHook | undefined = Reflect.get(material, slot);
    const wrapper: CompileHook = function (this: Material, shader, renderer) {
      if (!chainsItself) own?.call(this, shader, renderer);
      const isCurrent = chainsItself || (this === material && patch.#compileHook === wrapper);
      if (isCurrent && patch.#isIntact()) patch.#report(patchShader(shader));
    };
    // three's default cache key is this text, and different hooks must keep different programs.
    wrapper.toString = () => String(own);

    Reflect.set(material, slot, wrapper);
    this.#compileHook = Reflect.get(material, slot);
    const chainsItself: boolean = this.#compileHook !== wrapper;
  }

  #wrapKeyHook(): void {
    const material = this.#material;
    const patch = this;
    const own = material.customProgramCacheKey;
    const wrapper = function (this: Material): string {
      const key = own.call(this);
      if (this !== material || patch.#keyHook !== wrapper) return key;
      if (patch.#isIntact()) return `${key}|three-noir ${patch.#generation}`;
      patch.#generation++;
      return key;
    };
    material.customProgramCacheKey = this.#keyHook = wrapper;
  }

  #report(obstacle: string | undefined): void {
    if (!obstacle || this.#hasWarned) return;
    this.#hasWarned = true;
    const { type, name, uuid } = this.#material;
    warn(`${type} "${name || uuid}" stays in colour, because ${obstacle}.`);
  }
}
