import type { Material, Object3D, Renderer, Scene } from "three/webgpu";
import { listen } from "./hooks.js";
import { trackPipeline } from "./pipelines.js";
import type { RenderObject } from "./renderer.js";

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

const numbers = new Map<string, number>();

/**
 * Returns the variant number for a key. It is random, because a second copy of the library adds its own numbers to the
 * same cache keys.
 */
export function variantNumber(key: string): number {
  if (!numbers.has(key)) numbers.set(key, 1 + Math.floor(Math.random() * 2 ** 30));
  return numbers.get(key) as number;
}

/** Makes three build a separate shader for each variant. */
export function addVariants(renderer: Renderer, source: VariantSource): void {
  let keyOffset = 0;
  listen(
    renderer,
    "_nodes.getCacheKey",
    (getKey) =>
      (...parameters) =>
        getKey(...parameters) + keyOffset,
  );
  listen(
    renderer,
    "_objects.get",
    (get) => (object, material, scene, camera, lights, context, clipping, passId) => {
      trackPipeline(renderer, material);
      let renderObject: RenderObject;
      do {
        const { slot = 0, version = 0 } = source.variantOf(object, material, scene) ?? {};
        keyOffset = slot + version;
        const ofVariant = slot === 0 ? passId : `${passId ?? ""} ${slot}`;
        renderObject = get(object, material, scene, camera, lights, context, clipping, ofVariant);
      } while (source.accepts?.(renderObject) === false);
      return renderObject;
    },
  );
}
