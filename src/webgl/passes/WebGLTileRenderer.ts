import {
  type Camera,
  type Object3D,
  type PointsMaterial,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { materialsOf } from "../../core/handles/HandleRegistry.js";
import type { Override } from "../../core/overrides.js";
import { withOverrides } from "../../core/overrides.js";
import type { TilePass, TileRenderer } from "../../core/passes/renderStill.js";
import { readFramebuffer } from "../../core/passes/renderStill.js";
import { imitateCanvas } from "../internals/destination.js";
import { contextAttributes, withRenderTarget } from "../rendererState.js";

/** Renders the tiles of a still on a `WebGLRenderer`. */
export class WebGLTileRenderer implements TileRenderer {
  readonly colorSpace: string;
  private readonly target: WebGLRenderTarget;
  private readonly canvas = new OffscreenCanvas(1, 1);

  constructor(
    private readonly renderer: WebGLRenderer,
    readonly pass: TilePass,
  ) {
    const { depth: depthBuffer, stencil: stencilBuffer } = contextAttributes(renderer);
    this.colorSpace = renderer.outputColorSpace;
    this.target = new WebGLRenderTarget(1, 1, { depthBuffer, stencilBuffer });
    imitateCanvas(this.target, this.colorSpace);
  }

  render(
    scene: Object3D,
    camera: Camera,
    width: number,
    height: number,
    frameHeight: number,
  ): OffscreenCanvas {
    const { renderer, target, canvas } = this;
    target.setSize(width, height);
    Object.assign(canvas, { width, height });
    withOverrides((override) => {
      override(renderer, { autoClear: true, autoClearColor: true });
      override(renderer.xr, { enabled: false });
      this.scalePoints(scene, frameHeight, override);
      withRenderTarget(renderer, target, () => {
        this.pass.render(scene, camera);
        readFramebuffer(renderer.getContext() as WebGL2RenderingContext, canvas, this.colorSpace);
      });
    });
    return canvas;
  }

  dispose(): void {
    this.pass.dispose();
    this.target.dispose();
  }

  /** three sizes points by the canvas's height and pixel ratio, whatever it renders to. */
  private scalePoints(scene: Object3D, frameHeight: number, override: Override): void {
    const { renderer } = this;
    const materials = new Set<PointsMaterial>();
    scene.traverseVisible((object) => {
      for (const material of materialsOf(object))
        if ("isPointsMaterial" in material) materials.add(material as PointsMaterial);
    });
    for (const material of materials) {
      const scale = material.sizeAttenuation ? frameHeight / renderer.getSize(new Vector2()).y : 1;
      override(material, { size: (material.size * scale) / renderer.getPixelRatio() });
    }
  }
}
