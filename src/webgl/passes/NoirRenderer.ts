import type { WebGLRenderer } from "three";
import { requireWebGL, throwInvalid } from "../../core/messages.js";
import type { NoirRendererOptions } from "../../core/passes/NoirRendererBase.js";
import { NoirRendererBase } from "../../core/passes/NoirRendererBase.js";
import { WebGLSceneRenderer } from "./WebGLSceneRenderer.js";
/**
 * The full-scene pass without a composer: the scene goes to a texture, and one draw converts it.
 * @example
 * const noir = new NoirRenderer(renderer, presets.noir);
 * renderer.setAnimationLoop(() => noir.render(scene, camera));
 */
export class NoirRenderer extends NoirRendererBase {
  constructor(renderer: WebGLRenderer, options?: NoirRendererOptions) {
    requireWebGL(renderer, "This NoirRenderer", "NoirRenderer");
    if (!Object(renderer).isWebGLRenderer) throwInvalid("renderer", renderer, "a WebGLRenderer");
    super((properties) => new WebGLSceneRenderer(renderer, properties), options);
  }
}
