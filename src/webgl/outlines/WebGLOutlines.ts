import type { Camera, PerspectiveCamera, RenderTarget, Scene, WebGLRenderer, WebGLRenderTarget } from "three";
import { SRGBColorSpace } from "three";
import blocks from "../../../shaders/outlines/blocks.frag?raw";
import columns from "../../../shaders/outlines/columns.frag?raw";
import edges from "../../../shaders/outlines/edges.frag?raw";
import rows from "../../../shaders/outlines/rows.frag?raw";
import search from "../../../shaders/outlines/search.glsl?raw";
import texels from "../../../shaders/outlines/texels.glsl?raw";
import trace from "../../../shaders/outlines/trace.frag?raw";
import { outlineConstants, outlineLayout } from "../../core/outlines/layouts.js";
import type { OutlineSupport } from "../../core/outlines/OutlinePart.js";
import type { Stage } from "../../core/outlines/Outlines.js";
import { depthSettings, Outlines, stages } from "../../core/outlines/Outlines.js";
import type { DepthFormat } from "../../core/outlines/outlineCamera.js";
import type { Override } from "../../core/overrides.js";
import { emptyRecipe } from "../../core/Recipe.js";
import type { Rectangle } from "../../core/stills/readFramebuffer.js";
import { joinLines, substitute, withUniforms } from "../glsl.js";
import { depthRangeOf, isDepthReversed } from "../internals/draws.js";
import { ScreenDraw } from "../passes/ScreenDraw.js";
import { clearToZero, readTarget, withRenderTarget } from "../rendererState.js";
import { gBufferHooksOf, outlineUsersOf } from "./gBufferHooks.js";

const sources = {
  edges: [edges],
  trace: [trace],
  rows: [search, rows],
  columns: [search, columns],
  blocks: [blocks],
};

/** Draws outlines on a `WebGLRenderer`. */
class WebGLOutlines extends Outlines<WebGLRenderer> {
  protected readonly ySign = 1;
  readonly maxSize = this.renderer.capabilities.maxTextureSize;
  private readonly draws = stages.map((stage) => {
    const source = withUniforms(
      "noirOutlines",
      outlineLayout,
      substitute(joinLines(texels, ...sources[stage]), outlineConstants),
    );
    const uniforms = {
      noirOutlines: { value: this.uniforms },
      noirDepths: { value: this.gBuffer.depthTexture },
    };
    return new ScreenDraw(source, uniforms, depthSettings[stage]);
  });

  constructor(renderer: WebGLRenderer, hasStencil: boolean) {
    super(renderer, hasStencil, isDepthReversed(renderer));
  }

  override dispose(): void {
    super.dispose();
    for (const draw of this.draws) draw.dispose();
  }

  protected depthFormatOf(camera: PerspectiveCamera): DepthFormat {
    const { renderer } = this;
    const logarithm = { exponent: Math.log2(camera.far + 1), scale: 1, offset: 1 };
    return {
      range: depthRangeOf(renderer, camera),
      isReversed: isDepthReversed(renderer),
      logarithm: renderer.capabilities.logarithmicDepthBuffer ? logarithm : undefined,
    };
  }

  protected drawScene(scene: Scene, camera: Camera, override: Override): void {
    const { renderer, gBuffer } = this;
    override(renderer.shadowMap, { autoUpdate: false, needsUpdate: false });
    override(scene, { background: null, overrideMaterial: null });
    withRenderTarget(renderer, gBuffer as WebGLRenderTarget, () =>
      gBufferHooksOf(renderer).muteDuring(camera, gBuffer, () => renderer.render(scene, camera)),
    );
  }

  protected clear(target: RenderTarget): void {
    withRenderTarget(this.renderer, target as WebGLRenderTarget, () => clearToZero(this.renderer, false));
  }

  protected read(target: RenderTarget, area: Rectangle): ImageData {
    return readTarget(this.renderer, target as WebGLRenderTarget, area, SRGBColorSpace);
  }

  protected drawStage(stage: Stage, target: RenderTarget): void {
    const { renderer } = this;
    const recipe = renderer.capabilities.logarithmicDepthBuffer
      ? emptyRecipe.with("logarithmicDepth")
      : emptyRecipe;
    withRenderTarget(renderer, target as WebGLRenderTarget, () => {
      if (target.depthBuffer) clearToZero(renderer, stage === "edges");
      this.draws[stages.indexOf(stage)].draw(renderer, this.sourceOf(stage), recipe);
    });
  }
}

export const webGLOutlines: OutlineSupport<WebGLRenderer> = {
  create: (renderer, hasStencil) => new WebGLOutlines(renderer, hasStencil),
  usersOf: outlineUsersOf,
};
