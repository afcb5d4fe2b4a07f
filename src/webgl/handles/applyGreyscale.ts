import type { Material, Mesh, Object3D, Scene, WebGLRenderer } from "three";
import { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/handles/options.js";
import { addRendererListener, removeRendererListener } from "../../core/handles/renderHooks.js";
import { needsWebGL, warn } from "../../core/messages.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { labelOf, MaterialPatch } from "./MaterialPatch.js";
import { RendererHooks } from "./RendererHooks.js";

/** A mark is quicker to find than an entry in a set, and each draw looks for it. */
const isHooked = /* @__PURE__ */ Symbol("three-noir hooks");

/** Hooks a renderer's draws, once and for good. */
export function installHooks(renderer: object): void {
  if ((renderer as { [isHooked]?: true })[isHooked]) return;
  Object.defineProperty(renderer, isHooked, { value: true });
  if (isNodeRenderer(renderer)) warn(needsWebGL("This applyGreyscale", "applyGreyscale"));
  else new RendererHooks(renderer as WebGLRenderer, registry, installHooks);
}

const materialsOf = (object: Object3D): Material[] => [(object as Mesh).material].flat().filter(Boolean);

const registry: HandleRegistry = /* @__PURE__ */ new HandleRegistry({
  takesNodes: false,
  check(object) {
    const frozen = materialsOf(object).find((material) => !Object.isExtensible(material));
    if (frozen) throw new TypeError(`three-noir: ${labelOf(frozen)} is frozen, so it cannot be greyed.`);
  },
  cover(object, handle) {
    // A scene's own hook runs before all of its draws, so its objects need none.
    const coversScene = (handle.root as Scene).isScene && !handle.root.parent;
    if ((object as Scene).isScene || (!coversScene && "material" in object))
      addRendererListener(object, installHooks);
    else removeRendererListener(object, installHooks);
    for (const material of materialsOf(object)) MaterialPatch.ensure(material, handle.features, installHooks);
  },
  uncover: (object) => removeRendererListener(object, installHooks),
});

/**
 * Greys an object and all below it, in its own materials, after lighting and fog, with no render target. It can
 * act in a region alone, and give the film look. On a `Scene` it covers the background too. A second call updates
 * and returns the same handle.
 * @example
 * const stone = applyGreyscale(statue, { region: new Plane(new Vector3(0, 1, 0), -1) });
 * stone.intensity = 0.5;
 */
export function applyGreyscale(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
  return registry.apply(object, options);
}
