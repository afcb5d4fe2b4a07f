import { type Camera, type PerspectiveCamera, Vector2, Vector4 } from "three";
import type { Input } from "../options/validators.js";
import { type Option, validateNumber } from "../options/validators.js";
import { scramble } from "../random.js";

/** One view's whole picture, across which the vignette and the grain lie. Positions on it run from -1 to 1. */
export class Frame {
  /** A scale in xy and an offset in zw, from the shader's coordinates to a position on the frame. */
  readonly toFrame = new Vector4();
  /** In pixels. A tile's frame is larger than its viewport. */
  readonly size = new Vector2(1, 1);
  /** The frame of the film that shows, for grain and wear. */
  filmFrame = 0;

  get shortSide(): number {
    return Math.min(this.size.x, this.size.y);
  }

  /** Sizes are given in pixels of a frame whose short side is 720. This takes them to this frame's. */
  get scale(): number {
    return this.shortSide / 720;
  }

  /**
   * The shader's coordinates are pixels. Where their y runs down, the viewport's height is negative.
   * An eye's frame is centred on its line of sight.
   */
  set(viewport: Vector4, camera: Camera | null, isEye: boolean): this {
    const { x, y, width, height } = viewport;
    this.size.set(width, Math.abs(height));
    this.toFrame.set(2 / width, 2 / height, -1 - (2 * x) / width, -1 - (2 * y) / height);

    const tile = (camera as PerspectiveCamera | null)?.view;
    if (tile?.enabled) {
      const scaleX = tile.width / tile.fullWidth;
      const scaleY = tile.height / tile.fullHeight;
      const centerX = (2 * tile.offsetX + tile.width) / tile.fullWidth - 1;
      const centerY = 1 - (2 * tile.offsetY + tile.height) / tile.fullHeight;
      this.transform(scaleX, scaleY, centerX, centerY);
      this.size.set(width / scaleX, Math.abs(height) / scaleY);
    } else if (camera && isEye) {
      const projection = camera.projectionMatrix.elements;
      this.transform(1, 1, projection[8], projection[9]);
    }
    return this;
  }

  /** For a shader whose coordinates run from 0 to 1 across a buffer of this many pixels. */
  useUV(width: number, height: number): this {
    this.toFrame.x *= width;
    this.toFrame.y *= height;
    return this;
  }

  /** Scales each position, and then moves it. */
  transform(scaleX: number, scaleY: number, offsetX: number, offsetY: number): void {
    const { x, y, z, w } = this.toFrame;
    this.toFrame.set(x * scaleX, y * scaleY, z * scaleX + offsetX, w * scaleY + offsetY);
  }
}

// Grain and wear are drawn by lot for each frame of an imagined film. Time stays on the CPU, so no shader loses
// precision to it.

const filmFramesPerSecond = 24;

export interface SeedProperty {
  /** Any number freezes the grain and the wear. `null` renews them 24 times a second. Default `null`. */
  get seed(): number | null;
  set seed(value: Input<number | null>);
}

export const seedOption: Option = { default: null, validate: validateNumber, nullable: true };

export function currentFilmFrame(): number {
  return Math.floor((performance.now() * filmFramesPerSecond) / 1000);
}

/** 32 random bits for a film frame, which may be any finite number. */
export function hashFilmFrame(filmFrame: number): number {
  return scramble(scramble(filmFrame) + (filmFrame % 1) * 2 ** 31 + filmFrame / 2 ** 32);
}
