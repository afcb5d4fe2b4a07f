import { type Camera, type Object3D, Vector4, type WebGLRenderer } from "three";
import convert from "../../../shaders/pass.glsl?raw";
import stage from "../../../shaders/screen.frag?raw";
import type { ConvertColors } from "../../core/lut.js";
import { drawsOver } from "../../core/passes/drawsOver.js";
import { KeptObjects } from "../../core/passes/KeptObjects.js";
import type { NoirRendererProperties, SceneRenderer } from "../../core/passes/NoirRendererBase.js";
import type { TileRenderer } from "../../core/stills/renderStill.js";
import { joinLines } from "../glsl.js";
import { handles } from "../handles/applyGreyscale.js";
import { drawEncoding, overrideViewport, renderAsIf } from "../internals/destination.js";
import { contextAttributes } from "../rendererState.js";
import { convertColors } from "./convertColors.js";
import { SceneTarget } from "./SceneTarget.js";
import { ScreenDraw } from "./ScreenDraw.js";
import { staysOpaque } from "./staysOpaque.js";
import { WebGLPass } from "./WebGLPass.js";
import { WebGLTileRenderer } from "./WebGLTileRenderer.js";

const wholeBuffer = /* @__PURE__ */ new Vector4();

/** Draws a `NoirRenderer`'s frame: the scene into a target, and then that target through the look. */
export class WebGLSceneRenderer extends WebGLPass<NoirRendererProperties> implements SceneRenderer {
  readonly defaultSamples: number;
  readonly convertColors: ConvertColors = (look, colors) =>
    convertColors(this.sceneTarget.renderer, look, colors);
  private readonly screen = new ScreenDraw(joinLines(convert, stage), this.shaderUniforms);
  private readonly kept = new KeptObjects(handles, this);
  private readonly sceneTarget: SceneTarget;
  private readonly originalTarget: SceneTarget;

  constructor(
    renderer: WebGLRenderer,
    options: NoirRendererProperties,
    source: Pick<WebGLRenderer, "render"> = renderer,
  ) {
    super(options);
    this.parts.push(this.kept);
    this.outlines.attach(renderer);
    this.sceneTarget = new SceneTarget(renderer, source);
    this.originalTarget = new SceneTarget(renderer, source);
    this.defaultSamples = contextAttributes(renderer).antialias ? 4 : 0;
  }

  render(scene: Object3D, camera: Camera): void {
    const { renderer } = this.sceneTarget;
    const { screen, options } = this;
    screen.overlays = drawsOver(renderer, scene);
    // A 10-bit target is as fast as an 8-bit one, but has too little alpha for a transparent frame.
    const { inputBits } = this;
    const needsAlpha = inputBits === 10 && (screen.overlays || !staysOpaque(renderer, scene));
    const target = this.sceneTarget.match(Math.round(options.samples), needsAlpha ? 16 : inputBits);
    if (!target || target.viewport.width < 1 || target.viewport.height < 1) return;

    const original = this.kept.isFading && this.originalTarget.match(target.samples, 8);
    if (original) this.originalTarget.render(original, scene, camera, screen.overlays);
    else this.originalTarget.dispose();
    this.shaderUniforms.noirOriginal.value = (original || target).texture;
    this.kept.renderScene(renderer, scene, this.recipeFor(null), () =>
      this.sceneTarget.render(target, scene, camera, screen.overlays),
    );
    const frame = this.update(renderer, target, drawEncoding(renderer), {
      scene,
      camera,
      samples: target.samples,
      hasStencil: target.stencilBuffer,
    });
    this.drawInputs(frame, target.texture);

    // A clear reaches past the viewport, so the conversion must too.
    screen.onBeforeDraw = () =>
      overrideViewport(renderer, wholeBuffer.set(0, 0, target.width, target.height), target.scissor);
    const draw = () => screen.draw(renderer, target.texture, this.drawRecipe);
    try {
      // The scene has been through the renderer's effects already.
      if (renderer.getRenderTarget()) draw();
      else renderAsIf(renderer, [target, null], draw);
    } finally {
      overrideViewport(renderer, target.viewport, target.scissor);
    }
  }

  createTileRenderer(options: NoirRendererProperties): TileRenderer {
    const { renderer } = this.sceneTarget;
    return new WebGLTileRenderer(renderer, (source) => new WebGLSceneRenderer(renderer, options, source));
  }

  override dispose(): void {
    this.sceneTarget.dispose();
    this.originalTarget.dispose();
    this.screen.dispose();
    super.dispose();
  }
}
