import { type Camera, type Color, type Object3D, type Scene, Vector4, type WebGLRenderer } from "three";
import stage from "../../../shaders/screen.frag?raw";
import type { NoirOptions, NoirProperties } from "../../core/look/options.js";
import { passOptions } from "../../core/look/optionTable.js";
import { throwInvalid } from "../../core/messages.js";
import { type OptionTable, validateNumber } from "../../core/options/validators.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { type Unproxied, unproxied } from "../../core/unproxied.js";
import { drawsLinear, overrideViewport } from "../internals/destination.js";
import { contextAttributes } from "../rendererState.js";
import { SceneTarget } from "./SceneTarget.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { requireWebGL, WebGLPass } from "./WebGLPass.js";

interface SamplesOption {
  /** MSAA samples for the scene, 0 to 32. Default 4 if the renderer has `antialias`, else 0. */
  samples?: number;
}

/** The options of every pass, and the scene's MSAA. */
export interface NoirRendererOptions extends NoirOptions, SamplesOption {}

interface NoirRendererProperties extends NoirProperties, SamplesOption {
  get samples(): number;
  set samples(value: number | undefined);
}

const table: OptionTable<NoirRendererOptions> = /* @__PURE__ */ passOptions({
  samples: { default: null, validate: validateNumber, range: [0, 32], nullable: true },
});
const Base = /* @__PURE__ */ withOptions<NoirRendererProperties>(table);
const wholeBuffer = /* @__PURE__ */ new Vector4();

/**
 * The full-scene pass without a composer: the scene goes to a texture, and one draw converts it.
 * @example
 * const noir = new NoirRenderer(renderer, presets.noir);
 * renderer.setAnimationLoop(() => noir.render(scene, camera));
 */
export class NoirRenderer extends Base {
  private readonly pass = unproxied(new WebGLPass(this));
  private readonly screen = unproxied(new ScreenDraw(stage, this.pass().uniforms));
  private readonly sceneTarget: Unproxied<SceneTarget>;
  private readonly defaultSamples: number;

  constructor(renderer: WebGLRenderer, options?: NoirRendererOptions) {
    super();
    requireWebGL(renderer, "NoirRenderer");
    if (!Object(renderer).isWebGLRenderer) throwInvalid("renderer", renderer, "a WebGLRenderer");
    this.sceneTarget = unproxied(new SceneTarget(renderer));
    this.samples = this.defaultSamples = contextAttributes(renderer).antialias ? 4 : 0;
    assignOptions(this, table, options);
  }

  /** Sets several options: all of them or, if one is bad, none. */
  setValues(options?: NoirRendererOptions): this {
    assignOptions(this, table, options);
    return this;
  }

  /** Use it in place of `renderer.render`. It draws to the same target, viewport and scissor. */
  render(scene: Object3D, camera: Camera): void {
    const { renderer } = this.sceneTarget();
    const screen = this.screen();
    const target = this.sceneTarget().match(Math.round(this.samples));
    if (!target || target.viewport.width < 1 || target.viewport.height < 1) return;

    // Where a plain render would not clear, the scene is a layer over what is there.
    const hasColorBackground = ((scene as Scene).background as Color | null)?.isColor;
    screen.overlays = !(renderer.autoClearColor && (renderer.autoClear || hasColorBackground));
    this.sceneTarget().render(target, scene, camera, screen.overlays);
    this.pass().update(renderer, target, drawsLinear(renderer), camera);

    // A clear reaches past the viewport, so the conversion must too.
    overrideViewport(renderer, wholeBuffer.set(0, 0, target.width, target.height), target.scissor);
    try {
      if (
        screen.draw(renderer, target.texture, drawsLinear(renderer)) ||
        renderer.getContext().isContextLost()
      )
        return;
    } finally {
      overrideViewport(renderer, target.viewport, target.scissor);
    }
    throw new Error(
      "three-noir: a RenderPass in renderer.setEffects replaces what NoirRenderer draws. Add a NoirPass to those effects instead.",
    );
  }

  /** Frees the targets and the shaders. The renderer is left alone. */
  dispose(): void {
    this.sceneTarget().dispose();
    this.screen().dispose();
    this.pass().dispose();
  }

  protected onOptionSet(): void {
    this.samples ??= this.defaultSamples;
    this.pass().state.look.needsUpdate = true;
  }
}
