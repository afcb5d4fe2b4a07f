import type { Renderer } from "three/webgpu";
import { isNodeRenderer, requireWebGPU, throwInvalid } from "../../core/messages.js";
import type { NoirRendererOptions } from "../../core/passes/NoirRendererBase.js";
import { NoirRendererBase } from "../../core/passes/NoirRendererBase.js";
import { NodeSceneRenderer } from "./NodeSceneRenderer.js";
/**
 * `NoirRenderer` for `WebGPURenderer`. It tone maps first and then applies the look, as on WebGL.
 * @example
 * const noir = new NoirRenderer(renderer, presets.noir);
 * renderer.setAnimationLoop(() => noir.render(scene, camera));
 */
export class NoirRenderer extends NoirRendererBase {
  constructor(renderer: Renderer, options?: NoirRendererOptions) {
    requireWebGPU(renderer, "This NoirRenderer", "NoirRenderer");
    if (!isNodeRenderer(renderer)) throwInvalid("renderer", renderer, "a WebGPURenderer");
    super((properties) => new NodeSceneRenderer(renderer, properties), options);
  }
}
