import { texture } from "three/tsl";
import type { PerspectiveCamera, Renderer, Scene, TextureNode } from "three/webgpu";
import { WebGPUCoordinateSystem } from "three/webgpu";
import type { DepthFormat } from "../../core/outlines/depthCamera.js";
import { HookMuting } from "../../core/outlines/HookMuting.js";
import type { Stage } from "../../core/outlines/Outlines.js";
import { Outlines, outlineLayout, stages } from "../../core/outlines/Outlines.js";
import type { Override } from "../../core/overrides.js";
import { perRenderer } from "../../core/perRenderer.js";
import { listen } from "../internals/hooks.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { structUniform } from "../nodes/uniforms.js";
import { QuadDraw } from "../passes/QuadDraw.js";
import { withRenderTarget } from "../rendererState.js";
import type { OutlineUniforms } from "./edges.js";
import { findEdges } from "./edges.js";
import { searchColumns, searchRows, traceLines } from "./strokes.js";

const mutingOf = /* @__PURE__ */ perRenderer((renderer: Renderer) => {
  const muting = new HookMuting(renderer);
  listen(renderer, "_nodes.updateBefore", (update) => (renderObject) => {
    if (!muting.isMuted) update(renderObject);
  });
  return muting;
});

/** Draws outlines on a `WebGPURenderer`. */
export class NodeOutlines extends Outlines<Renderer> {
  protected readonly ySign = -1;
  protected readonly mutingOf = mutingOf;
  private readonly draws: QuadDraw[];

  constructor(renderer: Renderer) {
    super(renderer.stencil, renderer.reversedDepthBuffer);
    const edges = (depths: TextureNode, uniforms: OutlineUniforms): Vec4 =>
      findEdges(depths, uniforms, renderer.logarithmicDepthBuffer);
    const shaders = { edges, trace: traceLines, rows: searchRows, columns: searchColumns };
    const uniforms = (): OutlineUniforms => structUniform(outlineLayout, () => this.uniforms);
    this.draws = stages.map(
      (stage) =>
        new QuadDraw(() => shaders[stage](texture(this.sourceOf(stage)), uniforms()), this.targets[stage]),
    );
  }

  override dispose(): void {
    super.dispose();
    for (const draw of this.draws) draw.dispose();
  }

  protected depthFormatOf(renderer: Renderer, camera: PerspectiveCamera): DepthFormat {
    const startsAtZero = renderer.coordinateSystem === WebGPUCoordinateSystem || camera.reversedDepth;
    const near = Math.max(camera.near, 1e-6);
    return {
      range: [startsAtZero ? 0 : -1, 1],
      isReversed: renderer.reversedDepthBuffer,
      logarithm: renderer.logarithmicDepthBuffer
        ? { exponent: Math.log2(camera.far / near), scale: near, offset: 0 }
        : undefined,
    };
  }

  protected withDepthTarget(
    renderer: Renderer,
    _scene: Scene,
    _override: Override,
    render: () => void,
  ): void {
    withRenderTarget(renderer, this.depthTarget, render);
  }

  protected drawStage(renderer: Renderer, stage: Stage): void {
    this.draws[stages.indexOf(stage)].render(renderer);
  }
}
