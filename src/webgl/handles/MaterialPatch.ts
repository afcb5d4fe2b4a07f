import type { Material } from "three";
import {
  addRendererListener,
  markAsWrapper,
  type RendererListener,
  unwrap,
} from "../../core/handles/renderHooks.js";
import { warnOnce } from "../../core/messages.js";
import { materialId } from "../internals/draws.js";
import { patchShader } from "./patchShader.js";

// A patch wraps a material's `onBeforeCompile` and `customProgramCacheKey`. Both become accessors, so that the user
// may still replace them: an assignment is wrapped in turn. Only the newest wrapper acts. One that the user has
// chained to, copied or inherited just passes the call on.

type CompileHook = Material["onBeforeCompile"];
type KeyHook = Material["customProgramCacheKey"];

const patchKey = /* @__PURE__ */ Symbol("three-noir patch");
/** The same in every copy of the library. */
const patchedMark = /* @__PURE__ */ Symbol.for("three-noir patched");
type Patched = Material & { [patchKey]: MaterialPatch };

/** A material that inherits from a patched one, as troika's do, is not patched by that. */
export function patchOf(material: Material | undefined): MaterialPatch | undefined {
  const patch = (material as Partial<Patched> | undefined)?.[patchKey];
  return patch && patch.materialId === materialId(material as Material) ? patch : undefined;
}

export const labelOf = ({ type, name, uuid }: Material): string => `${type} "${name || uuid}"`;

/**
 * The property that really stores the user's compile hook. troika's `onBeforeCompile` is an accessor that keeps it
 * elsewhere and chains to it by itself. An assignment on behalf of an empty object shows where.
 */
function findCompileSlot(material: Material): string {
  const receiver = {};
  Reflect.set(material, "onBeforeCompile", material.onBeforeCompile, receiver);
  return Object.keys(receiver)[0] ?? "onBeforeCompile";
}

/** troika derives a material by inheriting from it. A version of its own would hide the base's later edits. */
function requestCompile(material: Material): void {
  if (Object.hasOwn(material, "version")) material.needsUpdate = true;
  else requestCompile(Object.getPrototypeOf(material));
}

const accessors = /* @__PURE__ */ new Map<string, PropertyDescriptor>();

/** All materials share one accessor for each property, or V8 would treat them as slow dictionaries. */
function hookAccessor(property: string, hook: "compileHook" | "keyHook"): PropertyDescriptor {
  const accessor = accessors.get(property) ?? {
    configurable: true,
    enumerable: true,
    get(this: Patched): unknown {
      return this[patchKey][hook];
    },
    set(this: Patched, value: CompileHook & KeyHook): void {
      const patch = patchOf(this);
      if (!patch)
        Object.defineProperty(this, property, {
          value,
          configurable: true,
          enumerable: true,
          writable: true,
        });
      else if (unwrap(value) !== unwrap(patch[hook])) patch.replaceHook(this, hook, unwrap(value));
    },
  };
  accessors.set(property, accessor);
  return accessor;
}

/**
 * A patch is for good. At intensity 0 it changes nothing, whereas taking it off and on again would leave three
 * a cached program without our uniforms.
 */
export class MaterialPatch {
  readonly materialId: number;
  /** The union of what its handles have needed. */
  features = 0;
  compileHook: CompileHook;
  keyHook: KeyHook;

  /** Patches a material, or adds features to its patch. It warns, and returns nothing, if it cannot. */
  static ensure(
    material: Material,
    features: number,
    onRenderer: RendererListener,
  ): MaterialPatch | undefined {
    let patch = patchOf(material);
    if (patch && (patch.features & features) === features) return patch;
    if (!patch && Object.hasOwn(material, patchedMark)) {
      warnOnce(
        MaterialPatch,
        "two copies of this library share a material, and only the first can grey it. Load one copy.",
      );
      return undefined;
    }
    if (!Object.isExtensible(material)) {
      warnOnce(material, `${labelOf(material)} stays in colour, because it is frozen.`);
      return undefined;
    }
    patch ??= new MaterialPatch(material, onRenderer);
    patch.features |= features;
    requestCompile(material);
    return patch;
  }

  private constructor(
    material: Material,
    private readonly onRenderer: RendererListener,
  ) {
    const slot = findCompileSlot(material);
    this.materialId = materialId(material);
    this.compileHook = this.wrapCompileHook(unwrap(Reflect.get(material, slot)));
    this.keyHook = this.wrapKeyHook(unwrap(material.customProgramCacheKey));
    Object.defineProperties(material, {
      [patchKey]: { value: this, writable: true },
      [patchedMark]: { value: true },
      [slot]: hookAccessor(slot, "compileHook"),
      customProgramCacheKey: hookAccessor("customProgramCacheKey", "keyHook"),
    });
    // All renderers read the same uniforms, so each one that draws this material must fill them in.
    addRendererListener(material, onRenderer);
  }

  replaceHook(
    material: Material,
    hook: "compileHook" | "keyHook",
    userCallback: CompileHook & KeyHook,
  ): void {
    if (hook === "compileHook") this.compileHook = this.wrapCompileHook(userCallback);
    else this.keyHook = this.wrapKeyHook(userCallback);
    requestCompile(material);
  }

  private wrapCompileHook(userCallback: CompileHook | undefined): CompileHook {
    const wrapper: CompileHook = function (this: Material, shader, renderer) {
      userCallback?.call(this, shader, renderer);
      const patch = patchOf(this);
      if (patch?.compileHook !== wrapper) return;
      // troika passes no renderer on.
      if (renderer) patch.onRenderer(renderer);
      const obstacle = patchShader(shader, patch.features);
      if (obstacle) warnOnce(this, `${labelOf(this)} stays in colour, because ${obstacle}.`);
    };
    // three's default cache key is this text, and different hooks must keep different programs.
    wrapper.toString = () => String(userCallback);
    return markAsWrapper(wrapper, userCallback);
  }

  private wrapKeyHook(userCallback: KeyHook): KeyHook {
    const wrapper = function (this: Material): string {
      const key = userCallback.call(this);
      const patch = patchOf(this);
      return patch?.keyHook === wrapper ? `${key}|three-noir ${patch.features}` : key;
    };
    return markAsWrapper(wrapper, userCallback);
  }
}
