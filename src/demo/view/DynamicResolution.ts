import { MathUtils } from "three";

const slowMilliseconds = 40;
const quickMilliseconds = 20;
/** At this frame time no resolution would make motion smooth. It is typical of software rendering. */
const hopelessMilliseconds = 700;

/** Tracks the frame time, and lowers the resolution while the picture moves too slowly. */
export class DynamicResolution {
  /** A factor on the canvas's sides, from 0.5 to 1. */
  scale = 1;
  private recent: number[] = [];
  private sinceChange = 0;

  /** The median of the last few frame times, which ignores a frame that compiled shaders. */
  get frameTime(): number {
    return this.recent.toSorted((a, b) => a - b)[(this.recent.length - 1) >> 1];
  }

  get isHopeless(): boolean {
    return this.recent.length >= 3 && this.frameTime > hopelessMilliseconds;
  }

  record(milliseconds: number): void {
    this.recent = [milliseconds, ...this.recent.slice(0, 14)];
    // A new size reallocates every target, so it waits for a fresh set of frames.
    if (++this.sinceChange < 20) return;
    this.sinceChange = 0;
    if (this.frameTime > slowMilliseconds) this.scale *= 0.8;
    else if (this.frameTime < quickMilliseconds) this.scale *= 1.1;
    this.scale = MathUtils.clamp(this.scale, 0.5, 1);
  }
}
