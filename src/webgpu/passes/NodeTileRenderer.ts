import { overrideNodes, screenCoordinate, screenSize, screenUV, uniform, viewportUV } from "three/tsl";
import type { Camera, Object3D, Renderer } from "three/webgpu";
import { type Node, RenderTarget, type Scene, Vector4 } from "three/webgpu";
import type { Outlines } from "../../core/outlines/Outlines.js";
import type { Override } from "../../core/overrides.js";
import { withOverrides } from "../../core/overrides.js";
import type { Rectangle } from "../../core/stills/readFramebuffer.js";
import type { TilePass, TileRenderer } from "../../core/stills/renderStill.js";
import type { Tile } from "../../core/stills/tiles.js";
import { showTileAsCanvas } from "../../core/stills/virtualCanvas.js";
import { readTarget, requireDevice } from "../internals/readback.js";
import { startNewFrame } from "../internals/targets.js";
import { nodeOutlines } from "../outlines/NodeOutlines.js";
import { withRenderTarget } from "../rendererState.js";

/** Renders the tiles of a still on a `WebGPURenderer`. */
export class NodeTileRenderer implements TileRenderer {
  readonly colorSpace: string;
  private readonly target = new RenderTarget(1, 1, { depthBuffer: false });

  /** Converts the tile's UV to the still's, with a scale in xy and an offset in zw. */
  private readonly toStill = uniform(new Vector4());
  private readonly croppedNodes = new Map<Node, Node>();

  constructor(
    private readonly renderer: Renderer,
    readonly pass: TilePass,
  ) {
    this.colorSpace = renderer.outputColorSpace;
  }

  render(scene: Object3D, camera: Camera, tile: Tile): void {
    const { renderer, target } = this;
    const output = renderer.getOutputRenderTarget();
    target.setSize(tile.x.length, tile.y.length);
    withOverrides((override) => {
      override(renderer, { autoClear: true, autoClearColor: true });
      override(renderer.xr, { enabled: false, isPresenting: false });
      showTileAsCanvas(renderer, tile, override);
      this.cropNodes(scene as Scene, tile, override);
      startNewFrame(renderer);
      renderer.setOutputRenderTarget(target);
      try {
        withRenderTarget(renderer, target, () => this.pass.render(scene, camera));
      } finally {
        renderer.setOutputRenderTarget(output);
        startNewFrame(renderer);
      }
    });
  }

  read(area: Rectangle): ImageData {
    return readTarget(this.renderer, this.target, area, this.colorSpace);
  }

  createOutlines(): Outlines {
    return nodeOutlines.create(this.renderer, this.renderer.stencil);
  }

  confirm(): Promise<void> {
    return requireDevice(this.renderer);
  }

  dispose(): void {
    this.pass.dispose();
    this.target.dispose();
  }

  /** Makes `screenUV` span the whole still in the scene's background and fog. In a material it must stay the tile's, for mirrors and glass. */
  private cropNodes(scene: Scene, { fullWidth, fullHeight, x, y }: Tile, override: Override): void {
    if (x.length === fullWidth && y.length === fullHeight) return;
    this.toStill.value.set(
      x.length / fullWidth,
      y.length / fullHeight,
      x.start / fullWidth,
      y.start / fullHeight,
    );
    for (const name of ["backgroundNode", "fogNode"] as const) {
      const node = scene[name];
      if (!node) continue;
      if (!this.croppedNodes.has(node)) {
        const stillUV = screenCoordinate.div(screenSize).mul(this.toStill.xy).add(this.toStill.zw);
        this.croppedNodes.set(
          node,
          overrideNodes(
            [
              [screenUV, stillUV],
              [viewportUV, stillUV],
            ],
            node,
          ),
        );
      }
      override(scene, { [name]: this.croppedNodes.get(node) });
    }
  }
}
