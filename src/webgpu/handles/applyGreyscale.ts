import type { BundleGroup, Object3D, Renderer, Scene } from "three/webgpu";
import { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/handles/options.js";
import { addHost, type RendererHost, removeHost } from "../../core/internals/meetRenderers.js";
import { needsWebGPU } from "../../core/messages.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { watchBuilds } from "../internals/builds.js";
import { watchClears } from "../internals/targets.js";
import { addVariants } from "../internals/variants.js";
import { NodeBackdrop } from "./NodeBackdrop.js";
import { NodeDraws } from "./NodeDraws.js";

const drawsByRenderer = new WeakMap<Renderer, NodeDraws>();

export const host: RendererHost = {
  wrongRenderer: needsWebGPU("This applyGreyscale", "applyGreyscale"),
  meet(renderer: Renderer) {
    if (drawsByRenderer.has(renderer)) return true;
    if (!isNodeRenderer(renderer)) return false;
    const draws = new NodeDraws(renderer, registry);
    drawsByRenderer.set(renderer, draws);
    addVariants(renderer, draws);
    watchBuilds(renderer, (builder) => draws.finisherOf(builder));
    watchClears(renderer, new NodeBackdrop(renderer, registry, draws.view));
    return true;
  },
};

/** A bundle replays the shaders that it recorded. */
function recordAgain(object: Object3D): void {
  if ((object as BundleGroup).isBundleGroup) (object as BundleGroup).needsUpdate = true;
}

const registry: HandleRegistry = new HandleRegistry({
  takesNodes: true,
  cover(object, handle) {
    if ((object as Scene).isScene || "material" in object) addHost(object, host);
    recordAgain(object);
    if (object === handle.root) object.traverseAncestors(recordAgain);
  },
  uncover: (object) => removeHost(object, host),
});

/**
 * `applyGreyscale` for `WebGPURenderer`: the same handle and rules, on node and classic materials. Its `region`
 * may also be a float node.
 * @example
 * applyGreyscale(scene, { region: positionWorld.y.lessThan(1) });
 */
export function applyGreyscale(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
  return registry.apply(object, options);
}
