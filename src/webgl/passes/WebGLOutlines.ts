import type { PerspectiveCamera, Scene, WebGLRenderer, WebGLRenderTarget } from "three";
import columns from "../../../shaders/outlines/columns.frag?raw";
import edges from "../../../shaders/outlines/edges.frag?raw";
import rows from "../../../shaders/outlines/rows.frag?raw";
import trace from "../../../shaders/outlines/trace.frag?raw";
import type { DepthFormat } from "../../core/outlines/depthCamera.js";
import { HookMuting } from "../../core/outlines/HookMuting.js";
import type { Stage } from "../../core/outlines/Outlines.js";
import { Outlines, outlineConstants, outlineLayout } from "../../core/outlines/Outlines.js";
import type { Override } from "../../core/overrides.js";
import { perRenderer } from "../../core/perRenderer.js";
import { emptyRecipe } from "../../core/Recipe.js";
import { substitute, withUniforms } from "../glsl.js";
import { imitateCanvas } from "../internals/destination.js";
import { depthRangeOf, isDepthReversed } from "../internals/draws.js";
import { listen } from "../internals/hooks.js";
import { contextAttributes, withRenderTarget } from "../rendererState.js";
import { ScreenDraw } from "./ScreenDraw.js";

const mutingOf = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  const muting = new HookMuting(renderer);
  listen(renderer, "copyFramebufferToTexture", (copy) => (texture, position, level) => {
    if (!muting.isMuted) copy(texture, position, level);
  });
  listen(renderer, "renderBufferDirect", (draw) => (camera, scene, geometry, material, object, group) => {
    if (!muting.isMuted) draw(camera, scene, geometry, material, object, group);
    else if (scene) muting.unmuteDuring(() => draw(camera, scene, geometry, material, object, group));
  });
  return muting;
});

/** Draws outlines on a `WebGLRenderer`. */
export class WebGLOutlines extends Outlines<WebGLRenderer> {
  protected readonly ySign = 1;
  protected readonly mutingOf = mutingOf;
  private readonly draws = {
    edges: this.createDraw(edges),
    trace: this.createDraw(trace),
    rows: this.createDraw(rows),
    columns: this.createDraw(columns),
  };

  /** The depth target imitates the canvas if the scene's target does, so that both renders use the same programs. */
  constructor(renderer: WebGLRenderer, colorSpace: string | undefined) {
    super(contextAttributes(renderer).stencil === true, isDepthReversed(renderer));
    if (colorSpace) imitateCanvas(this.depthTarget as WebGLRenderTarget, colorSpace);
  }

  override dispose(): void {
    super.dispose();
    for (const draw of Object.values(this.draws)) draw.dispose();
  }

  protected depthFormatOf(renderer: WebGLRenderer, camera: PerspectiveCamera): DepthFormat {
    const logarithm = { exponent: Math.log2(camera.far + 1), scale: 1, offset: 1 };
    return {
      range: depthRangeOf(renderer, camera),
      isReversed: isDepthReversed(renderer),
      logarithm: renderer.capabilities.logarithmicDepthBuffer ? logarithm : undefined,
    };
  }

  protected withDepthTarget(
    renderer: WebGLRenderer,
    scene: Scene,
    override: Override,
    render: () => void,
  ): void {
    override(renderer.shadowMap, { autoUpdate: false, needsUpdate: false });
    override(renderer, { autoClearColor: false });
    override(scene, { background: null });
    withRenderTarget(renderer, this.depthTarget as WebGLRenderTarget, render);
  }

  protected drawStage(renderer: WebGLRenderer, stage: Stage): void {
    const recipe = renderer.capabilities.logarithmicDepthBuffer
      ? emptyRecipe.with("logarithmicDepth")
      : emptyRecipe;
    withRenderTarget(renderer, this.targets[stage] as WebGLRenderTarget, () =>
      this.draws[stage].draw(renderer, this.sourceOf(stage), recipe),
    );
  }

  private createDraw(stage: string): ScreenDraw {
    const source = withUniforms("noirEdges", outlineLayout, substitute(stage, outlineConstants));
    return new ScreenDraw(source, { noirEdges: { value: this.uniforms } });
  }
}
