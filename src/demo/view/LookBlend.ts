import { MathUtils } from "three";
import { mixLooks, type NoirOptions } from "three-noir";

type Look = Required<NoirOptions>;

const blendSeconds = 0.7;

/** The way from one look to the next. */
export class LookBlend {
  private from: Look | undefined;
  private progress = 1;

  /** Starts from what is shown, which may lie in the middle of another blend. The adaptive formula cannot be mixed. */
  start(look: Look): void {
    const shown = this.mix(look);
    this.from = shown.formula === "adaptive" ? { ...shown, formula: "rec601" } : shown;
    this.progress = 0;
  }

  /** Returns whether the look has moved. */
  advance(seconds: number): boolean {
    const wasMoving = this.progress < 1;
    this.progress = Math.min(1, this.progress + seconds / blendSeconds);
    return wasMoving;
  }

  /** What to show on the way to a look. */
  mix(to: Look): Look {
    if (!this.from || this.progress === 1 || to.formula === "adaptive") return to;
    return mixLooks(this.from, to, MathUtils.smoothstep(this.progress, 0, 1));
  }
}
