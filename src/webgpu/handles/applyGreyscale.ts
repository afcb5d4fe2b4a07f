import type { BundleGroup, Object3D, Renderer, Scene } from "three/webgpu";
import { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { GreyscaleHandle, GreyscaleOptions } from "../../core/handles/options.js";
import { addRendererListener, removeRendererListener } from "../../core/handles/renderHooks.js";
import { needsWebGPU, warn } from "../../core/messages.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { watchBuilds } from "../internals/builds.js";
import { watchClears } from "../internals/targets.js";
import { NodeBackdrop } from "./NodeBackdrop.js";
import { NodeDraws } from "./NodeDraws.js";
import { Variants } from "./Variants.js";

const knownRenderers = /* @__PURE__ */ new WeakSet<object>();

/** Hooks a renderer's builds and clears, once and for good. */
function installHooks(candidate: object): void {
  if (knownRenderers.has(candidate)) return;
  knownRenderers.add(candidate);
  if (!isNodeRenderer(candidate)) {
    warn(needsWebGPU("This applyGreyscale", "applyGreyscale"));
    return;
  }
  const renderer = candidate as Renderer;
  watchBuilds(renderer, new Variants(registry, new NodeDraws(renderer, registry)));
  watchClears(renderer, new NodeBackdrop(renderer, registry));
}

/** A bundle replays the shaders that it recorded. */
function recordAgain(object: Object3D): void {
  if ((object as BundleGroup).isBundleGroup) (object as BundleGroup).needsUpdate = true;
}

const registry: HandleRegistry = /* @__PURE__ */ new HandleRegistry({
  takesNodes: true,
  cover(object, handle) {
    if ((object as Scene).isScene || "material" in object) addRendererListener(object, installHooks);
    recordAgain(object);
    if (object === handle.root) object.traverseAncestors(recordAgain);
  },
  uncover: (object) => removeRendererListener(object, installHooks),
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
