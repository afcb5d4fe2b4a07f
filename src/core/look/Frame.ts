import { type Camera, type PerspectiveCamera, Vector2, Vector4 } from "three";
import type { Input } from "../options/validators.js";
import { type Option, validateNumber } from "../options/validators.js";
import { scramble } from "../random.js";

type ViewOffset = NonNullable<PerspectiveCamera["view"]>;

/** Tells whether a view offset is the sub-pixel jitter of temporal anti-aliasing, rather than a tile. */
export function isJitter({ fullWidth, fullHeight, offsetX, offsetY, width, height }: ViewOffset): boolean {
  return width === fullWidth && height === fullHeight && Math.hypot(offsetX, offsetY) < 1;
}

/** If a camera renders one tile of a larger frame, returns the tile's rectangle in the frame's UV coordinates. */
export function tileOf(camera: Camera | null): Vector4 | undefined {
  const view = (camera as PerspectiveCamera | null)?.view;
  if (!view?.enabled || isJitter(view)) return undefined;
  const { fullWidth, fullHeight, offsetX, offsetY, width, height } = view;
  return new Vector4(
    offsetX / fullWidth,
    1 - (offsetY + height) / fullHeight,
    width / fullWidth,
    height / fullHeight,
  );
}

/** The whole picture of one view, which the vignette and the grain span. Frame positions run from -1 to 1. */
export class Frame {
  /** Converts the shader's coordinates to a frame position, with a scale in xy and an offset in zw. */
  readonly toFrame = new Vector4();
  /** The size in pixels. When a tile is rendered, the frame is larger than the viewport. */
  readonly size = new Vector2(1, 1);
  /** The number of the current film frame, which seeds grain and wear. */
  filmFrame = 0;

  get shortSide(): number {
    return Math.min(this.size.x, this.size.y);
  }

  /** The frame's size relative to 720p, by its short side. */
  get scale(): number {
    return this.shortSide / 720;
  }

  /**
   * Fits the frame to a viewport, for a shader that works in pixels. Pass a negative height if the shader's y runs
   * down. The frame of a stereo eye is centred on its line of sight.
   */
  set(viewport: Vector4, camera: Camera | null, isEye: boolean): this {
    const { x, y, width, height } = viewport;
    this.size.set(width, Math.abs(height));
    this.toFrame.set(2 / width, 2 / height, -1 - (2 * x) / width, -1 - (2 * y) / height);

    const tile = tileOf(camera);
    if (tile) {
      this.transform(tile.width, tile.height, 2 * tile.x + tile.width - 1, 2 * tile.y + tile.height - 1);
      this.size.set(width / tile.width, Math.abs(height) / tile.height);
    } else if (camera && isEye) {
      const projection = camera.projectionMatrix.elements;
      this.transform(1, 1, projection[8], projection[9]);
    }
    return this;
  }

  /** Switches `toFrame` from pixels to the UV of a buffer of this size. */
  useUV(width: number, height: number): this {
    this.toFrame.x *= width;
    this.toFrame.y *= height;
    return this;
  }

  /** Scales the frame positions, and then offsets them. */
  transform(scaleX: number, scaleY: number, offsetX: number, offsetY: number): void {
    const { x, y, z, w } = this.toFrame;
    this.toFrame.set(x * scaleX, y * scaleY, z * scaleX + offsetX, w * scaleY + offsetY);
  }
}

// Grain and wear are random for each frame of an imaginary film. The clock is read on the CPU, so shaders do not lose
// precision over time.

const filmFramesPerSecond = 24;

export interface SeedProperty {
  /** Any number freezes the grain and the wear. `null` renews them 24 times a second. Default `null`. */
  get seed(): number | null;
  set seed(value: Input<number | null>);
}

export const seedOption: Option = { default: null, validate: validateNumber, nullable: true };

/** A still freezes the film, so that all of its tiles get the same grain. */
export const filmClock: { frozenFrame?: number } = {};

export function currentFilmFrame(): number {
  return filmClock.frozenFrame ?? Math.floor((performance.now() * filmFramesPerSecond) / 1000);
}

/** Returns 32 random bits for a film frame number, which may be any finite number. */
export function hashFilmFrame(filmFrame: number): number {
  return scramble(scramble(filmFrame) + (filmFrame % 1) * 2 ** 31 + filmFrame / 2 ** 32);
}
