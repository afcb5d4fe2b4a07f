import type { Camera, Object3D, Renderer } from "three/webgpu";
import type { NoirProperties } from "../../core/look/options.js";
import { type LookMethods, type Unproxied, unproxied, withLook } from "../../core/look/withLook.js";
import { isNodeRenderer, needsWebGPU, throwInvalid } from "../../core/messages.js";
import {
  type NoirRendererOptions,
  type NoirRendererProperties,
  noirRendererOptions,
} from "../../core/passes/options.js";

import { ScenePass } from "./ScenePass.js";

const Base: new () => NoirRendererProperties & LookMethods<NoirRendererOptions> =
  withLook<NoirRendererProperties>(noirRendererOptions);

/**
 * `NoirRenderer` for `WebGPURenderer`. It tone maps first and then applies the look, as on WebGL.
 * @example
 * const noir = new NoirRenderer(renderer, presets.noir);
 * renderer.setAnimationLoop(() => noir.render(scene, camera));
 */
export class NoirRenderer extends Base {
  private readonly scenePass: Unproxied<ScenePass>;
  private readonly defaultSamples: number;

  constructor(renderer: Renderer, options?: NoirRendererOptions) {
    super();
    if (Object(renderer).isWebGLRenderer)
      throw new TypeError(`three-noir: ${needsWebGPU("This NoirRenderer", "NoirRenderer")}`);
    if (!isNodeRenderer(Object(renderer))) throwInvalid("renderer", renderer, "a WebGPURenderer");
    this.scenePass = unproxied(new ScenePass(renderer, this));
    this.samples = this.defaultSamples = renderer.samples;
    this.setValues(options);
  }

  /** Use it in place of `renderer.render`. It draws to the same target, viewport and scissor. */
  render(scene: Object3D, camera: Camera): void {
    this.scenePass().render(scene, camera);
  }

  /** Frees the targets and the shaders. The renderer is left alone. */
  dispose(): void {
    this.scenePass().dispose();
  }

  protected onOptionsChange(): void {
    this.samples ??= this.defaultSamples;
  }

  protected onPrepare(looks: NoirProperties[]): void {
    this.scenePass().pass.state.prepare(looks);
  }
}
