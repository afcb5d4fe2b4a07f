import {
  type Camera,
  MathUtils,
  Matrix3,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  type Scene,
  type Texture,
} from "three";
import { currentFilmFrame, filmClock, tileOf } from "../look/Frame.js";
import { throwInvalid } from "../messages.js";
import type { Override } from "../overrides.js";
import { withOverrides } from "../overrides.js";
import type { Recipe } from "../Recipe.js";
import { is2DTexture } from "../regions/region.js";

/** The options of `renderStill`. */
export interface StillOptions {
  /** The width in pixels, 1 to 16384. */
  width: number;
  /** The height in pixels, 1 to 16384. A still has at most 100 megapixels. */
  height: number;
  /**
   * Called after each tile, with the fraction that is done. The page can then update between tiles, so keep the scene
   * still until the promise settles. Without it, all tiles are rendered before the call returns.
   */
  onProgress?(fraction: number): void;
}

/** A pass of its own for one still. */
export interface TilePass {
  readonly blur: { freeze(): void };
  recipeFor(camera: null): Recipe;
  render(scene: Object3D, camera: Camera): void;
  dispose(): void;
}

/** Renders a pass into an offscreen stand-in for the canvas, and reads it back without waiting for a later task. */
export interface TileRenderer {
  readonly pass: TilePass;
  readonly colorSpace: string;
  /** `frameHeight` is the height of the whole still. */
  render(
    scene: Object3D,
    camera: Camera,
    width: number,
    height: number,
    frameHeight: number,
  ): OffscreenCanvas;
  dispose(): void;
}

/** The largest 2D canvas that every browser allows is this wide. */
const maxSide = 16384;
const maxPixels = 1e8;
/** Every GPU has targets of this size. Tiles keep the memory the same for any still. */
const tileSide = 2048;
/** A step reads at most this many pixels away, in a frame whose short side is 720. The blur is made separately. */
const stepReach = 17;

export function checkStill(scene: Object3D, camera: Camera, options: StillOptions): void {
  const { width, height, onProgress }: StillOptions = Object(options);
  if (!scene?.isObject3D) throwInvalid("scene", scene, "a Scene or another Object3D");
  if (!("setViewOffset" in Object(camera)) || "isArrayCamera" in camera)
    throwInvalid("camera", camera, "a PerspectiveCamera or an OrthographicCamera");
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 1) throwInvalid(name, side, "a whole number of pixels from 1 up");
  }
  if (onProgress !== undefined && typeof onProgress !== "function")
    throwInvalid("onProgress", onProgress, "a function");
  if (Math.max(width, height) > maxSide || width * height > maxPixels) {
    throw new RangeError(
      `three-noir: a still has at most ${maxSide} pixels on a side and 100 megapixels, but got ${width} by ${height}.`,
    );
  }
}

/** Returns a camera with the still's aspect ratio, frozen in the source's pose. It inherits the rest, and the source is unchanged. */
function stillCameraFor(source: Camera, aspect: number): PerspectiveCamera {
  source.updateWorldMatrix(true, false);
  const camera = Object.assign(Object.create(source), { aspect, view: null, matrixWorldAutoUpdate: false });
  for (const name of [
    "matrixWorld",
    "matrixWorldInverse",
    "projectionMatrix",
    "projectionMatrixInverse",
  ] as const)
    camera[name] = source[name].clone();
  const { isOrthographicCamera, left, right, top, bottom } = source as OrthographicCamera;
  const halfWidth = (Math.sign(right - left) * Math.abs(top - bottom) * aspect) / 2;
  if (isOrthographicCamera)
    Object.assign(camera, { left: (left + right) / 2 - halfWidth, right: (left + right) / 2 + halfWidth });
  return camera;
}

/** One tile's extent along an axis: the pixels that it contributes, and where it starts with its margin. */
interface Span {
  from: number;
  to: number;
  start: number;
}

function spansOf(length: number, margin: number): Span[] {
  const count = length <= tileSide ? 1 : Math.ceil(length / (tileSide - 2 * margin));
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [i, i + 1].map((index) => Math.round((index * length) / count));
    return { from, to, start: MathUtils.clamp(from - margin, 0, Math.max(0, length - tileSide)) };
  });
}

/** three stretches a 2D background over each render, so a tile must crop it as the camera crops the scene. */
function cropBackground(scene: Object3D, camera: Camera, override: Override): void {
  const background = (scene as Scene).background as Texture | null;
  const tile = tileOf(camera);
  if (!tile || !is2DTexture(background)) return;
  const crop = new Matrix3().setUvTransform(...tile.toArray(), 0, 0, 0);
  if (background.matrixAutoUpdate) background.updateMatrix();
  override(background, { matrixAutoUpdate: false, matrix: crop.premultiply(background.matrix) });
}

export async function renderTiles(
  tiles: TileRenderer,
  scene: Object3D,
  source: Camera,
  { width, height, onProgress }: StillOptions,
): Promise<OffscreenCanvas> {
  const camera = stillCameraFor(source, width / height);
  const filmFrame = currentFilmFrame();
  const render = (tileWidth: number, tileHeight: number, frameHeight: number): OffscreenCanvas =>
    withOverrides((override) => {
      override(filmClock, { frozenFrame: filmFrame });
      cropBackground(scene, camera, override);
      return tiles.render(scene, camera, tileWidth, tileHeight, frameHeight);
    });
  const margin = Math.ceil((stepReach * Math.min(width, height)) / 720) + 2;
  const [columns, rows] = [spansOf(width, margin), spansOf(height, margin)];
  const [tileWidth, tileHeight] = [Math.min(width, tileSide), Math.min(height, tileSide)];

  // Glow and structure reach too far for a margin. All tiles share the blurred copy of a smaller render of the whole frame.
  if (columns.length * rows.length > 1 && tiles.pass.recipeFor(null).has("blur")) {
    const scale = Math.min(1, (2 * tileSide) / Math.max(width, height), tileSide / Math.sqrt(width * height));
    camera.updateProjectionMatrix();
    render(Math.ceil(scale * width), Math.ceil(scale * height), scale * height);
    tiles.pass.blur.freeze();
  }

  const still = new OffscreenCanvas(width, height);
  // This keeps the canvas in main memory, where it can be larger than the GPU's largest texture.
  const context = still.getContext("2d", {
    willReadFrequently: true,
    colorSpace: canvasColorSpace(tiles.colorSpace),
  }) as OffscreenCanvasRenderingContext2D;
  for (const [i, row] of rows.entries()) {
    for (const [j, column] of columns.entries()) {
      camera.setViewOffset(width, height, column.start, row.start, tileWidth, tileHeight);
      const size = [column.to - column.from, row.to - row.from] as const;
      context.drawImage(
        render(tileWidth, tileHeight, height),
        column.from - column.start,
        row.from - row.start,
        ...size,
        column.from,
        row.from,
        ...size,
      );
      onProgress?.((i * columns.length + j + 1) / (rows.length * columns.length));
      if (onProgress) await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return still;
}

export const canvasColorSpace = (colorSpace: string): PredefinedColorSpace =>
  colorSpace === "display-p3" ? colorSpace : "srgb";

/** Copies the bound GL framebuffer to a canvas, which has its top row first and takes straight alpha. */
export function readFramebuffer(
  gl: WebGL2RenderingContext,
  canvas: OffscreenCanvas,
  colorSpace: string,
): void {
  if (gl.isContextLost()) throw new Error("three-noir: the WebGL context was lost while rendering a still.");
  const { width, height } = canvas;
  const settings = { colorSpace: canvasColorSpace(colorSpace), willReadFrequently: true };
  const image = new ImageData(width, height, settings);
  const { data } = image;
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  if (gl.getContextAttributes()?.premultipliedAlpha) {
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] % 255 > 0)
        for (let channel = 0; channel < 3; channel++) data[i + channel] *= 255 / data[i + 3];
    }
  }
  const context = canvas.getContext("2d", settings) as OffscreenCanvasRenderingContext2D;
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "copy";
  context.setTransform(1, 0, 0, -1, 0, height);
  context.drawImage(canvas, 0, 0);
}
