import { type Camera, Matrix3, type Object3D, type PerspectiveCamera, type Scene, type Texture } from "three";
import { currentFilmFrame, filmClock, tileOf } from "../look/Frame.js";
import type { Outlines } from "../outlines/Outlines.js";
import type { Override } from "../overrides.js";
import type { Recipe } from "../Recipe.js";
import { is2DTexture } from "../regions/region.js";
import type { Rectangle } from "./readFramebuffer.js";
import { canvasColorSpace } from "./readFramebuffer.js";
import { StillCamera } from "./StillCamera.js";
import type { StillOptions } from "./StillOptions.js";
import type { Tile } from "./tiles.js";
import { contributionOf, forEachTile, tileSide, tilesOf, wholeTile } from "./tiles.js";

/** A pass of its own for one still. */
export interface TilePass {
  readonly blur: { freeze(): void };
  readonly outlines: { isForStill: boolean };
  recipeFor(camera: null): Recipe;
  render(scene: Object3D, camera: Camera): void;
  dispose(): void;
}

/** Renders a pass into an offscreen stand-in for the canvas, and reads it back without waiting for a later task. */
export interface TileRenderer {
  readonly pass: TilePass;
  readonly colorSpace: string;
  /** Renders a tile, at which the camera is already aimed. */
  render(scene: Object3D, camera: Camera, tile: Tile): void;
  /** Reads a part of the last tile. */
  read(area: Rectangle): ImageData;
  /** Returns new outline stages on the same renderer. The caller disposes of them. */
  createOutlines(): Outlines;
  /** Rejects if the GPU has been lost, in which case the tiles may be blank. */
  confirm(): Promise<void>;
  dispose(): void;
}

/** A step reads at most this many pixels away, in a frame whose short side is 720. The blur is made separately. */
const stepReach = 17;

/** three stretches a 2D background over each render, so a tile must crop it as the camera crops the scene. */
function cropBackground(scene: Object3D, camera: Camera, override: Override): void {
  const background = (scene as Scene).background as Texture | null;
  const tile = tileOf(camera);
  if (!tile || !is2DTexture(background)) return;
  const crop = new Matrix3().setUvTransform(...tile.toArray(), 0, 0, 0);
  if (background.matrixAutoUpdate) background.updateMatrix();
  override(background, { matrixAutoUpdate: false, matrix: crop.premultiply(background.matrix) });
}

export async function renderStill(
  renderer: TileRenderer,
  scene: Object3D,
  camera: Camera,
  { width, height, onProgress }: StillOptions,
): Promise<OffscreenCanvas> {
  const stillCamera = new StillCamera(camera as PerspectiveCamera);
  renderer.pass.outlines.isForStill = true;
  const filmFrame = currentFilmFrame();
  const render = (tile: Tile): void =>
    stillCamera.during(tile, (override) => {
      override(filmClock, { frozenFrame: filmFrame });
      cropBackground(scene, camera, override);
      renderer.render(scene, camera, tile);
    });
  const tiles = tilesOf(width, height, Math.ceil((stepReach * Math.min(width, height)) / 720) + 2);

  // Glow and structure reach too far for a margin. All tiles share the blurred copy of a smaller render of the whole frame.
  if (tiles.length > 1 && renderer.pass.recipeFor(null).has("blur")) {
    const scale = Math.min(1, (2 * tileSide) / Math.max(width, height), tileSide / Math.sqrt(width * height));
    render(wholeTile(Math.ceil(scale * width), Math.ceil(scale * height)));
    renderer.pass.blur.freeze();
  }

  const still = new OffscreenCanvas(width, height);
  // This keeps the canvas in main memory, where it can be larger than the GPU's largest texture.
  const context = still.getContext("2d", {
    willReadFrequently: true,
    colorSpace: canvasColorSpace(renderer.colorSpace),
  }) as OffscreenCanvasRenderingContext2D;
  await forEachTile(tiles, onProgress, (tile) => {
    render(tile);
    context.putImageData(renderer.read(contributionOf(tile)), tile.x.from, tile.y.from);
  });
  await renderer.confirm();
  return still;
}
