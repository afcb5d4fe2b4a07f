import type { Camera, Object3D } from "three";
import { requireScene, throwInvalid } from "../messages.js";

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

/** The largest 2D canvas that every browser allows is this wide. */
const maxSide = 16384;
const maxPixels = 1e8;

export function checkStill(scene: Object3D, camera: Camera, options: StillOptions): void {
  const { width, height, onProgress }: StillOptions = Object(options);
  requireScene(scene, camera);
  if (!("setViewOffset" in camera) || "isArrayCamera" in camera)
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
