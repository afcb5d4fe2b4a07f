import type { Material, NodeBuilder, Object3D, Renderer, Scene } from "three/webgpu";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/handles/Handle.js";
import { HandleManager } from "../../core/handles/HandleManager.js";
import {
  addAdapter,
  hookObject,
  markAsAttached,
  type RendererAdapter,
  removeAdapter,
} from "../../core/internals/renderHooks.js";
import { materialsOf } from "../../core/materialsOf.js";
import { isNodeRenderer, needsWebGPU } from "../../core/messages.js";
import { onMaterialBuild, watchBuild, watchBuilds } from "../internals/builds.js";
import { invalidateAllBundles, invalidateBundle } from "../internals/bundles.js";
import { watchClears, watchTextures } from "../internals/targets.js";
import { addVariants } from "../internals/variants.js";
import { withClay } from "./clay.js";
import { NodeBackdrop } from "./NodeBackdrop.js";
import { NodeDraws } from "./NodeDraws.js";

const drawsByRenderer = new WeakMap<Renderer, NodeDraws>();

export const adapter: RendererAdapter = {
  wrongRenderer: needsWebGPU("This applyGreyscale", "applyGreyscale"),
  attach(renderer: Renderer) {
    if (drawsByRenderer.has(renderer)) return true;
    if (!isNodeRenderer(renderer)) return false;
    const draws = new NodeDraws(renderer, handles.registry, hookMaterial);
    drawsByRenderer.set(renderer, draws);
    markAsAttached(renderer);
    addVariants(renderer, draws);
    watchBuilds(renderer, (builder) => draws.outputFilterOf(builder));
    watchClears(renderer, new NodeBackdrop(renderer, handles.registry, draws));
    watchTextures(renderer, (texture, draw) => draws.onTargetTexture(texture, draw));
    // The view state is computed now, because `compileAsync` may build its shaders after the render in progress has ended.
    draws.view.current();
    return true;
  },
};

/**
 * Attaches to a renderer that builds a material without drawing a hooked object. That build is already running, so it
 * is hooked here.
 */
function attachDuringBuild(builder: NodeBuilder): void {
  const { renderer, object, material, scene } = builder as NodeBuilder & { scene: Scene };
  if (drawsByRenderer.has(renderer) || !adapter.attach(renderer)) return;
  const draws = drawsByRenderer.get(renderer) as NodeDraws;
  draws.variantOf(object, material, scene);
  watchBuild(builder, () => draws.outputFilterOf(builder));
}

const hookMaterial = onMaterialBuild((builder, material) => {
  attachDuringBuild(builder);
  const clay = drawsByRenderer.get(builder.renderer)?.clayOf(builder);
  return clay ? withClay(material, clay) : material;
});

const rebuilt = new WeakSet<Material>();

export const handles: HandleManager = new HandleManager({
  adapter,
  takesNodes: true,
  cover(object, handle) {
    // Under a scene's handle meshes get no hook, because three leaves a hooked mesh out of meshlet batches.
    hookObject(object, handle.root as Object3D, adapter);
    for (const material of materialsOf(object)) hookMaterial(material);
    invalidateBundle(object);
    if (object === handle.root) object.traverseAncestors(invalidateBundle);
  },
  coverMaterial(material) {
    // The library attaches to a renderer during a build, so a material that has already been built must be built once
    // more.
    hookMaterial(material);
    if (!rebuilt.has(material)) material.needsUpdate = true;
    rebuilt.add(material);
    invalidateAllBundles();
    addAdapter(material, adapter);
  },
  coverScene: (scene) => scene.traverse(invalidateBundle),
  uncover: (object) => removeAdapter(object, adapter),
});

/**
 * `applyGreyscale` for `WebGPURenderer`: the same handle and rules, on node and classic materials. Its `region`
 * may also be a float node.
 * @example
 * applyGreyscale(scene, { region: positionWorld.y.lessThan(1) });
 */
export function applyGreyscale(target: Object3D | Material, options?: GreyscaleOptions): GreyscaleHandle {
  return handles.apply(target, options);
}
