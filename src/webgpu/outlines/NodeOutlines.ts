import { Fn, positionGeometry, texture, vec4 } from "three/tsl";
import type { Renderer } from "three/webgpu";
import {
  type Camera,
  Mesh,
  NoBlending,
  NodeMaterial,
  OrthographicCamera,
  type PerspectiveCamera,
  type RenderTarget,
  type Scene,
  SRGBColorSpace,
  type Texture,
  WebGPUCoordinateSystem,
} from "three/webgpu";
import { createFullScreenTriangle } from "../../core/fullScreenTriangle.js";
import { outlineLayout } from "../../core/outlines/layouts.js";
import type { OutlineSupport } from "../../core/outlines/OutlinePart.js";
import type { Stage } from "../../core/outlines/Outlines.js";
import { depthSettings, Outlines, stages } from "../../core/outlines/Outlines.js";
import type { DepthFormat } from "../../core/outlines/outlineCamera.js";
import type { Override } from "../../core/overrides.js";
import { withOverrides } from "../../core/overrides.js";
import type { Rectangle } from "../../core/stills/readFramebuffer.js";
import { canReadDepthWithStencil, maxTextureSizeOf } from "../internals/gpuLimits.js";
import { readTarget } from "../internals/readback.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { structUniform } from "../nodes/uniforms.js";
import { withRenderTarget, withZeroClearColor } from "../rendererState.js";
import { mergeBlocks } from "./blocks.js";
import { findEdges } from "./edges.js";
import { gBufferHooksOf, outlineUsersOf } from "./gBufferHooks.js";
import { searchColumns, searchRows } from "./search.js";
import { traceLines } from "./trace.js";

/** Draws one stage over its target's viewport, at a depth that differs from the cleared one. */
class StageMaterial extends NodeMaterial {
  override vertexNode = vec4(positionGeometry.xy, 0.5, 1);

  /** Keeps the vertex's depth, also with a logarithmic depth buffer. */
  override setupDepth(): void {}
}

const stageCamera = /* @__PURE__ */ new OrthographicCamera();

/** Draws outlines on a `WebGPURenderer`. */
class NodeOutlines extends Outlines<Renderer> {
  protected readonly ySign = -1;
  readonly maxSize = maxTextureSizeOf(this.renderer);
  private readonly triangle = createFullScreenTriangle();
  private readonly meshes = stages.map((stage) => {
    const material = new StageMaterial();
    material.setValues({
      depthTest: false,
      depthWrite: false,
      blending: NoBlending,
      ...depthSettings[stage],
    });
    material.fragmentNode = Fn(() => this.shade(stage))();
    return Object.assign(new Mesh(this.triangle, material), { frustumCulled: false });
  });
  /** Whether the "trace" target has been drawn to since it was last allocated. */
  private isTraceReady = false;

  constructor(renderer: Renderer, hasStencil: boolean) {
    super(renderer, hasStencil && canReadDepthWithStencil(renderer), renderer.reversedDepthBuffer);
    this.targets.trace.addEventListener("dispose", () => {
      this.isTraceReady = false;
    });
  }

  override dispose(): void {
    super.dispose();
    this.triangle.dispose();
    for (const { material } of this.meshes) material.dispose();
  }

  protected depthFormatOf(camera: PerspectiveCamera): DepthFormat {
    const { renderer } = this;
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

  protected drawScene(scene: Scene, camera: Camera, override: Override): void {
    const { renderer, gBuffer } = this;
    override(scene, { overrideMaterial: null });
    withRenderTarget(renderer, gBuffer, () =>
      gBufferHooksOf(renderer).muteDuring(camera, gBuffer, () => renderer.render(scene, camera)),
    );
  }

  protected clear(target: RenderTarget): void {
    const { renderer } = this;
    withZeroClearColor(renderer, () =>
      withRenderTarget(renderer, target, () => renderer.clear(true, false, false)),
    );
  }

  protected read(target: RenderTarget, area: Rectangle): ImageData {
    return readTarget(this.renderer, target, area, SRGBColorSpace);
  }

  protected drawStage(stage: Stage, target: RenderTarget): void {
    const { renderer } = this;
    // three clears a target's depth at its first draw, which must not happen between the two stages that share it.
    if (stage === "edges" && !this.isTraceReady) this.drawStage("trace", this.targets.trace);
    this.isTraceReady = true;
    withOverrides((override) => {
      override(renderer, {
        autoClear: target.depthBuffer,
        autoClearColor: true,
        autoClearDepth: stage === "edges",
      });
      withZeroClearColor(renderer, () =>
        withRenderTarget(renderer, target, () =>
          renderer.render(this.meshes[stages.indexOf(stage)], stageCamera),
        ),
      );
    });
  }

  private shade(stage: Stage): Vec4 {
    const source = texture(this.sourceOf(stage));
    const uniforms = structUniform(outlineLayout, () => this.uniforms);
    if (stage !== "edges")
      return { trace: traceLines, rows: searchRows, columns: searchColumns, blocks: mergeBlocks }[stage](
        source,
        uniforms,
      );
    return findEdges(
      source,
      texture(this.gBuffer.depthTexture as Texture),
      uniforms,
      this.renderer.logarithmicDepthBuffer,
    );
  }
}

export const nodeOutlines: OutlineSupport<Renderer> = {
  create: (renderer, hasStencil) => new NodeOutlines(renderer, hasStencil),
  usersOf: outlineUsersOf,
};
