import type { Material, Object3D, Scene, WebGLRenderer } from "three";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/handles/Handle.js";
import { HandleManager } from "../../core/handles/HandleManager.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { setHidden } from "../../core/hiddenProperty.js";
import { hookObject, markAsAttached, removeAdapter } from "../../core/internals/renderHooks.js";
import { materialsOf } from "../../core/materialsOf.js";
import { isNodeRenderer, labelOf, needsWebGL } from "../../core/messages.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { MaterialPatch, type PatchAdapter } from "./MaterialPatch.js";
import { WebGLDraws } from "./WebGLDraws.js";

/** The key of a renderer's `WebGLDraws`. Each draw looks it up, and a property is faster than a map. */
const drawsKey = Symbol("three-noir draws");
type Attached = WebGLRenderer & { [drawsKey]?: WebGLDraws };

/** For each material that a scene's handle covers, that handle. A material must not keep a scene alive. */
const sceneHandles = new WeakMap<Material, WeakRef<HandleState>>();

export const adapter: PatchAdapter = {
  wrongRenderer: needsWebGL("This applyGreyscale", "applyGreyscale"),
  attach(renderer: Attached) {
    if (renderer[drawsKey]) return true;
    if (isNodeRenderer(renderer)) return false;
    const draws = new WebGLDraws(renderer, handles.registry, adapter);
    setHidden(renderer, drawsKey, draws);
    markAsAttached(renderer);
    return true;
  },
  onCompile(renderer: Attached, material) {
    adapter.attach(renderer);
    // `compileAsync` does not see the backdrop and cannot be nested, so the backdrop is compiled just afterwards.
    const handle = sceneHandles.get(material)?.deref();
    if (handle && goesBeyondFormula(handle.recipe))
      queueMicrotask(() => renderer[drawsKey]?.compileBackdrop(handle));
  },
};

export const handles: HandleManager = new HandleManager({
  adapter,
  takesNodes: false,
  check(material) {
    if (!Object.isExtensible(material))
      throw new TypeError(`three-noir: ${labelOf(material)} is frozen, so it cannot be greyed.`);
  },
  coverMaterial: (material) =>
    void MaterialPatch.ensure(material, handles.registry.recipeFor(undefined, material), adapter),
  cover(object, handle) {
    hookObject(object, handle.root as Object3D, adapter);
    for (const material of materialsOf(object)) {
      MaterialPatch.ensure(material, handles.registry.recipeFor(handle, material), adapter);
      if ((handle.root as Scene).isScene) sceneHandles.set(material, new WeakRef(handle));
    }
  },
  uncover: (object) => removeAdapter(object, adapter),
});

/**
 * Converts a material, or an object and its descendants, to grey. It acts after lighting and fog, and needs no render
 * target. The options can limit it to a region and add a look. On a `Scene` it covers the background too. A second call
 * updates and returns the same handle.
 * @example
 * const stone = applyGreyscale(statue, { region: new Plane(new Vector3(0, 1, 0), -1) });
 * stone.intensity = 0.5;
 */
export function applyGreyscale(target: Object3D | Material, options?: GreyscaleOptions): GreyscaleHandle {
  return handles.apply(target, options);
}
