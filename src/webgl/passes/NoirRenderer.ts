import { type Camera, type Color, type Object3D, type Scene, Vector4, type WebGLRenderer } from "three";
import convert from "../../../shaders/pass.glsl?raw";
import stage from "../../../shaders/screen.frag?raw";
import type { NoirProperties } from "../../core/look/options.js";
import { type LookMethods, type Unproxied, unproxied, withLook } from "../../core/look/withLook.js";
import { throwInvalid } from "../../core/messages.js";
import {
  type NoirRendererOptions,
  type NoirRendererProperties,
  noirRendererOptions,
} from "../../core/passes/options.js";
import { joinLines } from "../glsl.js";
import { adapter, handles } from "../handles/applyGreyscale.js";
import { drawEncoding, overrideViewport, renderAsIf } from "../internals/destination.js";
import { contextAttributes } from "../rendererState.js";
import { SceneTarget } from "./SceneTarget.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { requireWebGL, WebGLPass } from "./WebGLPass.js";

const Base: new () => NoirRendererProperties & LookMethods<NoirRendererOptions> =
  withLook<NoirRendererProperties>(noirRendererOptions);
const wholeBuffer = /* @__PURE__ */ new Vector4();

/**
 * The full-scene pass without a composer: the scene goes to a texture, and one draw converts it.
 * @example
 * const noir = new NoirRenderer(renderer, presets.noir);
 * renderer.setAnimationLoop(() => noir.render(scene, camera));
 */
export class NoirRenderer extends Base {
  private readonly pass = unproxied(new WebGLPass(this));
  private readonly screen = unproxied(new ScreenDraw(joinLines(convert, stage), this.pass().uniforms));
  private readonly sceneTarget: Unproxied<SceneTarget>;
  private readonly defaultSamples: number;

  constructor(renderer: WebGLRenderer, options?: NoirRendererOptions) {
    super();
    requireWebGL(renderer, "This NoirRenderer", "NoirRenderer");
    if (!Object(renderer).isWebGLRenderer) throwInvalid("renderer", renderer, "a WebGLRenderer");
    this.sceneTarget = unproxied(new SceneTarget(renderer));
    this.samples = this.defaultSamples = contextAttributes(renderer).antialias ? 4 : 0;
    this.setValues(options);
  }

  /** Use it in place of `renderer.render`. It draws to the same target, viewport and scissor. */
  render(scene: Object3D, camera: Camera): void {
    const { renderer } = this.sceneTarget();
    const screen = this.screen();
    const { state } = this.pass();
    const target = this.sceneTarget().match(Math.round(this.samples), state.needsWideInput, state.needsDepth);
    if (!target || target.viewport.width < 1 || target.viewport.height < 1) return;

    // Where a plain render would not clear, the scene is a layer over what is there.
    const hasColorBackground = ((scene as Scene).background as Color | null)?.isColor;
    screen.overlays = !(renderer.autoClearColor && (renderer.autoClear || hasColorBackground));
    if (this.keepObjects.length > 0) adapter.attach(renderer);
    state.renderScene(handles.registry, scene, () =>
      this.sceneTarget().render(target, scene, camera, screen.overlays),
    );
    const recipe = this.pass().update(
      renderer,
      target,
      drawEncoding(renderer),
      camera,
      () => target.depthTexture,
    );
    this.pass().drawBlur(renderer, target.texture);

    // A clear reaches past the viewport, so the conversion must too.
    screen.onBeforeDraw = () =>
      overrideViewport(renderer, wholeBuffer.set(0, 0, target.width, target.height), target.scissor);
    const draw = () => screen.draw(renderer, target.texture, recipe);
    try {
      // The scene has been through the renderer's effects already.
      if (renderer.getRenderTarget()) draw();
      else renderAsIf(renderer, [target, null], draw);
    } finally {
      overrideViewport(renderer, target.viewport, target.scissor);
    }
  }

  /** Frees the targets and the shaders. The renderer is left alone. */
  dispose(): void {
    this.sceneTarget().dispose();
    this.screen().dispose();
    this.pass().dispose();
  }

  protected onOptionsChange(): void {
    this.samples ??= this.defaultSamples;
  }

  protected onPrepare(looks: NoirProperties[]): void {
    this.pass().state.prepare(looks);
  }
}
