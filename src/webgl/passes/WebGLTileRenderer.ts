import {
  type Camera,
  type Material,
  type Object3D,
  type Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { materialsOf } from "../../core/materialsOf.js";
import type { Outlines } from "../../core/outlines/Outlines.js";
import type { Override } from "../../core/overrides.js";
import { withOverrides } from "../../core/overrides.js";
import type { Rectangle } from "../../core/stills/readFramebuffer.js";
import { requireContext } from "../../core/stills/readFramebuffer.js";
import type { TilePass, TileRenderer } from "../../core/stills/renderStill.js";
import type { Tile } from "../../core/stills/tiles.js";
import { showTileAsCanvas } from "../../core/stills/virtualCanvas.js";
import { imitateCanvas } from "../internals/destination.js";
import { webGLOutlines } from "../outlines/WebGLOutlines.js";
import { contextAttributes, readTarget, withRenderTarget } from "../rendererState.js";
import { OutputBuffer } from "./OutputBuffer.js";

/** Renders the tiles of a still on a `WebGLRenderer`. */
export class WebGLTileRenderer implements TileRenderer {
  readonly colorSpace: string;
  readonly pass: TilePass;
  private readonly outputBuffer: OutputBuffer | undefined;
  private readonly target: WebGLRenderTarget;

  constructor(
    private readonly renderer: WebGLRenderer,
    createPass: (source?: OutputBuffer) => TilePass,
  ) {
    requireContext(renderer.getContext());
    const { depth: depthBuffer, stencil: stencilBuffer } = contextAttributes(renderer);
    this.colorSpace = renderer.outputColorSpace;
    this.target = new WebGLRenderTarget(1, 1, { depthBuffer, stencilBuffer });
    imitateCanvas(this.target, this.colorSpace);
    this.outputBuffer = withOverrides((override) => {
      override(renderer.xr, { enabled: false });
      return OutputBuffer.like(renderer, this.target);
    });
    this.pass = createPass(this.outputBuffer);
  }

  render(scene: Object3D, camera: Camera, tile: Tile): void {
    const { renderer, target } = this;
    target.setSize(tile.x.length, tile.y.length);
    withOverrides((override) => {
      override(renderer, { autoClear: true, autoClearColor: true });
      override(renderer.xr, { enabled: false });
      magnifyPixelSizes(scene, showTileAsCanvas(renderer, tile, override), override);
      withRenderTarget(renderer, target, () => this.pass.render(scene, camera));
    });
  }

  read(area: Rectangle): ImageData {
    return readTarget(this.renderer, this.target, area, this.colorSpace);
  }

  createOutlines(): Outlines {
    return webGLOutlines.create(this.renderer, this.target.stencilBuffer);
  }

  async confirm(): Promise<void> {
    requireContext(this.renderer.getContext());
  }

  dispose(): void {
    for (const owned of [this.pass, this.target, this.outputBuffer]) owned?.dispose();
  }
}

/** Adjusts points and wide lines, whose sizes in pixels `showTileAsCanvas` does not fully cover, for one tile. */
function magnifyPixelSizes(scene: Object3D, magnification: number, override: Override): void {
  const materials = new Set<Material & { isPointsMaterial?: boolean; size?: number; resolution?: Vector2 }>();
  scene.traverseVisible((object) => {
    for (const material of materialsOf(object)) materials.add(material);
  });
  for (const material of materials) {
    // three sizes points by a private copy of the pixel ratio.
    if (material.isPointsMaterial) override(material, { size: (material.size as number) * magnification });
    // A wide line stores the viewport's size for raycasting, and must get the canvas's back.
    if (material.resolution?.isVector2) override(material.resolution, { ...material.resolution });
  }
}
