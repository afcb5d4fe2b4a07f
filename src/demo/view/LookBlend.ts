import { MathUtils } from "three";
import { mixLooks, type NoirOptions } from "three-noir";

type Look = Required<Omit<NoirOptions, "outlineObjects">>;

const blendSeconds = 0.7;

/** Blends from one look to the next. */
export class LookBlend {
  private from: Look | undefined;
  private progress = 1;

  /**
   * Starts from the look on screen, which may be in the middle of another blend. The adaptive formula cannot be mixed.
   */
  start(look: Look): void {
    const shown = this.mix(look);
    this.from = shown.formula === "adaptive" ? { ...shown, formula: "rec601" } : shown;
    this.progress = 0;
  }

  /** Advances the blend, and returns whether the look has changed. */
  advance(seconds: number): boolean {
    const wasMoving = this.progress < 1;
    this.progress = Math.min(1, this.progress + seconds / blendSeconds);
    return wasMoving;
  }

  /** Returns the look to show now, on the way to `to`. */
  mix(to: Look): Look {
    if (!this.from || this.progress === 1 || to.formula === "adaptive") return to;
    return mixLooks(this.from, to, MathUtils.smoothstep(this.progress, 0, 1));
  }
}
