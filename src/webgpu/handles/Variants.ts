import { type Material, MathUtils, type NodeBuilder, type Object3D, type Scene } from "three/webgpu";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { isMask, isNode } from "../../core/regions/region.js";
import type { BuildListener } from "../internals/builds.js";
import type { Float, Vec4 } from "../nodes/uniforms.js";
import { finishColor, type Variant } from "./finishColor.js";
import type { NodeDraws } from "./NodeDraws.js";

/** Variants that would build the same shader have the same key. It is random, since a second copy of the library adds its own. */
const keys = /* @__PURE__ */ new Map<string, number>();

function keyOf({ features, map, regionNode }: Variant): number {
  const sampler = map && [
    map.type,
    map.format,
    map.colorSpace,
    map.minFilter,
    map.magFilter,
    map.wrapS,
    map.wrapT,
  ];
  const text = [features, regionNode?.id, sampler].join();
  if (!keys.has(text)) keys.set(text, MathUtils.randInt(1, 2 ** 30));
  return keys.get(text) as number;
}

/**
 * Which shader each object of one renderer gets. An object keeps what any of its handles has needed, so that
 * no change of a value, and no `dispose`, builds a shader. An object that never had a handle keeps three's own.
 */
export class Variants implements BuildListener {
  private readonly variants = new WeakMap<Object3D, Variant & { key: number }>();

  constructor(
    private readonly registry: HandleRegistry,
    private readonly draws: NodeDraws,
  ) {}

  variantOf(object: Object3D, _material: Material, scene: Scene): number {
    this.draws.invalidate();
    const handle = this.registry.forDraw(object, scene);
    if (handle) this.extend(object, handle);
    return this.variants.get(object)?.key ?? 0;
  }

  finisherOf(builder: NodeBuilder): ((color: Vec4, clip: Vec4) => Vec4) | undefined {
    const variant = this.variants.get(builder.object);
    return variant && ((color, clip) => finishColor(color, clip, variant, this.draws));
  }

  private extend(object: Object3D, handle: HandleState): void {
    const known = this.variants.get(object);
    const region = handle.region && handle.options.region;
    const features = handle.features | (known?.features ?? 0);
    const map = isMask(region) && region.map?.isTexture ? region.map : known?.map;
    const regionNode = isNode(region) ? (region as Float) : known?.regionNode;
    if (features === known?.features && map === known.map && regionNode === known.regionNode) return;
    const variant = { features, map, regionNode };
    this.variants.set(object, { ...variant, key: keyOf(variant) });
  }
}
