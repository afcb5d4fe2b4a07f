import type { Material, Object3D, Renderer, Scene } from "three/webgpu";
import { requireInternals } from "../../core/messages.js";
import type { RenderObject } from "./gpuLimits.js";
import { trackPipeline } from "./pipelines.js";

export interface VariantSource {
  /** Called before each draw. Draws for which it gives different numbers never share a shader. 0 is three's own. */
  variantOf(object: Object3D, material: Material, scene: Scene): number;
  /** Called next. If it returns `false`, the draw's variant is asked for again. */
  accepts?(renderObject: RenderObject): boolean;
}

interface Internals {
  _objects: { get(object: Object3D, material: Material, scene: Scene, ...others: unknown[]): RenderObject };
  _nodes: { getCacheKey(...parameters: unknown[]): number };
}

/** Where `passId` stands among the others. */
const passIdIndex = 4;
const numbers = new Map<string, number>();

/** A variant's number for a key. It is random, since a second copy of the library adds its own. */
export function variantNumber(key: string): number {
  if (!numbers.has(key)) numbers.set(key, 1 + Math.floor(Math.random() * 2 ** 30));
  return numbers.get(key) as number;
}

/**
 * Each draw fetches a render object from `_objects`, which keeps one for each `passId`. Its shader is cached under a
 * key from `_nodes`. So each variant gets both of its own, and a return to an earlier one builds nothing.
 */
export function addVariants(renderer: Renderer, source: VariantSource): void {
  const { _objects: objects, _nodes: nodes } = renderer as unknown as Internals;
  requireInternals({ "_objects.get": objects?.get, "_nodes.getCacheKey": nodes?.getCacheKey });
  const { get } = objects;
  const { getCacheKey } = nodes;
  let variant = 0;

  objects.get = function getVariant(object, material, scene, ...others): RenderObject {
    trackPipeline(renderer, material);
    variant = source.variantOf(object, material, scene);
    const passId = others[passIdIndex];
    const ofVariant =
      variant === 0 ? others : others.with(passIdIndex, passId ? `${passId} ${variant}` : variant);
    const renderObject = get.call(objects, object, material, scene, ...ofVariant);
    return source.accepts?.(renderObject) === false
      ? getVariant(object, material, scene, ...others)
      : renderObject;
  };
  nodes.getCacheKey = (...parameters) => getCacheKey.apply(nodes, parameters) + variant;
}
