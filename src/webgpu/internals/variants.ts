import type { Material, Object3D, Renderer, Scene } from "three/webgpu";
import { requireInternals } from "../../core/messages.js";
import type { RenderObject } from "./gpuLimits.js";
import { trackPipeline } from "./pipelines.js";

export interface VariantSource {
  /**
   * Called before each draw. Draws with different numbers never share a shader, and zeros select three's own. A draw keeps
   * a render object for each `slot`, so returning to a slot builds nothing. A new `version` replaces the slot's render object.
   */
  variantOf(
    object: Object3D,
    material: Material,
    scene: Scene,
  ): { slot: number; version: number } | undefined;
  /** Called with the draw's render object. If it returns `false`, `variantOf` is called again. */
  accepts?(renderObject: RenderObject): boolean;
}

interface Internals {
  _objects: { get(object: Object3D, material: Material, scene: Scene, ...others: unknown[]): RenderObject };
  _nodes: { getCacheKey(...parameters: unknown[]): number };
}

/** The index of `passId` among the remaining parameters of `_objects.get`. */
const passIdIndex = 4;
const numbers = new Map<string, number>();

/**
 * Returns the variant number for a key. It is random, because a second copy of the library adds its own numbers to the
 * same cache keys.
 */
export function variantNumber(key: string): number {
  if (!numbers.has(key)) numbers.set(key, 1 + Math.floor(Math.random() * 2 ** 30));
  return numbers.get(key) as number;
}

/**
 * Makes three build a separate shader for each variant. It caches render objects in `_objects` by `passId`, and shaders
 * under a key from `_nodes`. It disposes of a render object whose key has changed.
 */
export function addVariants(renderer: Renderer, source: VariantSource): void {
  const { _objects: objects, _nodes: nodes } = renderer as unknown as Internals;
  requireInternals({ "_objects.get": objects?.get, "_nodes.getCacheKey": nodes?.getCacheKey });
  const { get } = objects;
  const { getCacheKey } = nodes;
  let keyOffset = 0;

  objects.get = function getVariant(object, material, scene, ...others): RenderObject {
    trackPipeline(renderer, material);
    const { slot = 0, version = 0 } = source.variantOf(object, material, scene) ?? {};
    keyOffset = slot + version;
    const passId = others[passIdIndex];
    const ofVariant = slot === 0 ? others : others.with(passIdIndex, passId ? `${passId} ${slot}` : slot);
    const renderObject = get.call(objects, object, material, scene, ...ofVariant);
    return source.accepts?.(renderObject) === false
      ? getVariant(object, material, scene, ...others)
      : renderObject;
  };
  nodes.getCacheKey = (...parameters) => getCacheKey.apply(nodes, parameters) + keyOffset;
}
