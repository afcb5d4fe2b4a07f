import { Fn, screenUV, texture } from "three/tsl";
import type { Camera, NodeBuilder, Object3D, Renderer, RenderTarget, Texture } from "three/webgpu";
import { CustomBlending, NoBlending, NodeMaterial, NoToneMapping, OneFactor, QuadMesh } from "three/webgpu";
import { Encoding } from "../../core/Encoding.js";
import type { ConvertColors } from "../../core/lut.js";
import { drawsOver } from "../../core/passes/drawsOver.js";
import { KeptObjects } from "../../core/passes/KeptObjects.js";
import type { NoirRendererProperties, SceneRenderer } from "../../core/passes/NoirRendererBase.js";
import { passLayout } from "../../core/passes/PassPart.js";
import type { TileRenderer } from "../../core/stills/renderStill.js";
import { handles } from "../handles/applyGreyscale.js";
import { drawDirectly, isToneMappedEarly } from "../internals/earlyToneMapping.js";
import { outputColorSpaceOf } from "../internals/pipelines.js";
import { frameBufferOf, hasHDRCanvas } from "../internals/targets.js";
import { isOnScreen, withRenderTarget } from "../rendererState.js";
import { convertColors } from "./convertColors.js";
import { followRecipe } from "./followRecipe.js";
import { NodePass } from "./NodePass.js";
import { NodeTileRenderer } from "./NodeTileRenderer.js";
import { SceneTarget } from "./SceneTarget.js";

/** Draws a `NoirRenderer`'s frame: the scene into a target, and then that target through the look. */
export class NodeSceneRenderer extends NodePass<NoirRendererProperties> implements SceneRenderer {
  readonly defaultSamples: number;
  readonly convertColors: ConvertColors = (look, colors) =>
    convertColors(this.sceneTarget.renderer, look, colors);
  private readonly kept = new KeptObjects(handles, this);
  private readonly originalTarget: SceneTarget;
  private readonly material = Object.assign(new NodeMaterial(), {
    depthTest: false,
    depthWrite: false,
    blendSrc: OneFactor,
  });
  private readonly quad = new QuadMesh(this.material);

  constructor(
    renderer: Renderer,
    options: NoirRendererProperties,
    private readonly sceneTarget = new SceneTarget(renderer),
  ) {
    super(texture(sceneTarget.target.texture, screenUV), options);
    this.parts.push(this.kept);
    this.outlines.attach(renderer);
    this.defaultSamples = renderer.samples;
    this.originalTarget = new SceneTarget(renderer);
    const source = { recipeOn: () => this.recipe.with(this.source) };
    const readOriginal = (): Texture =>
      (this.kept.isFading ? this.originalTarget : sceneTarget).target.texture;
    this.material.fragmentNode = Fn((builder: NodeBuilder) =>
      this.colorNode(followRecipe(builder, source), readOriginal),
    )();
  }

  render(scene: Object3D, camera: Camera): void {
    const { sceneTarget, originalTarget, options } = this;
    const { renderer, target } = sceneTarget;
    if (!sceneTarget.match(options.samples)) return;

    const overlays = drawsOver(renderer, scene);
    if (!this.kept.isFading) originalTarget.target.dispose();
    else if (originalTarget.match(options.samples)) originalTarget.render(scene, camera, overlays);
    this.kept.renderScene(renderer, scene, this.recipeFor(null), () =>
      sceneTarget.render(scene, camera, overlays),
    );

    const toneMapping = isOnScreen(renderer) ? renderer.toneMapping : NoToneMapping;
    this.encoding = Encoding.working(outputColorSpaceOf(renderer), toneMapping);
    const isClipped = isOnScreen(renderer) && !hasHDRCanvas(renderer);
    this.source = isClipped ? this.encoding.recipe.with("clip") : this.encoding.recipe;
    passLayout.pack({ isToneMapped: Number(isToneMappedEarly(target)) }, this.uniforms);
    this.update(renderer, target, {
      scene,
      camera,
      samples: options.samples,
      hasStencil: target.stencilBuffer,
    });
    this.material.blending = overlays ? CustomBlending : NoBlending;

    const frameBuffer = toneMapping === NoToneMapping || overlays ? null : frameBufferOf(renderer);
    if (frameBuffer) this.drawAroundToneMapping(renderer, frameBuffer);
    else this.quad.render(renderer);
  }

  createTileRenderer(options: NoirRendererProperties): TileRenderer {
    const { renderer } = this.sceneTarget;
    return new NodeTileRenderer(renderer, new NodeSceneRenderer(renderer, options));
  }

  override dispose(): void {
    for (const part of [this.sceneTarget.target, this.originalTarget.target, this.material]) part.dispose();
    super.dispose();
  }

  /**
   * Draws the exact result directly to the canvas, since a tone mapping cannot output every colour. three's frame buffer
   * gets the result with the tone mapping undone, because a later render without a clear, such as a HUD, outputs it again.
   */
  private drawAroundToneMapping(renderer: Renderer, frameBuffer: RenderTarget): void {
    withRenderTarget(renderer, frameBuffer, () => this.quad.render(renderer));
    this.source = this.source.with("toScreen");
    drawDirectly(renderer, this.quad);
  }
}
