import { MathUtils, Vector4 } from "three";
import { greyOf } from "../formulas/toGrey.js";
import { linearToSRGB, sRGBToLinear } from "../srgb.js";
import type { HandleState, View } from "./HandleState.js";

/** Viewports are rounded in more than one way, so edges this close count as the same, in pixels. */
const slack = 1;

/**
 * The last clear of one target, and what has been drawn over it. A composer or a stereo effect clears before any
 * scene is known, so only this can tell whether a view's background is still the clear colour.
 * Areas hold a lower left and an upper right corner, in pixels.
 */
export class ClearRecord {
  /** As the target holds it. */
  readonly color = new Vector4();
  isPremultiplied = true;
  /** The revision of the handle to whose grey the whole target has since been cleared, or 0. */
  greyedBy = 0;
  private readonly cleared = new Vector4();
  private readonly drawn: Vector4[] = [];
  private drawnCount = 0;

  recordClear(color: Vector4, isPremultiplied: boolean, area: Vector4): void {
    this.color.copy(color);
    this.isPremultiplied = isPremultiplied;
    this.cleared.copy(area);
    this.greyedBy = 0;
    this.drawnCount = 0;
  }

  /** Overlapping areas are merged, so the list stays short on a target that is never cleared. */
  recordDraw(area: Vector4): void {
    const known = this.findOverlap(area);
    if (known) {
      known.set(
        Math.min(known.x, area.x),
        Math.min(known.y, area.y),
        Math.max(known.z, area.z),
        Math.max(known.w, area.w),
      );
    } else if (area.z - area.x > slack && area.w - area.y > slack) {
      this.drawn[this.drawnCount] ??= new Vector4();
      this.drawn[this.drawnCount++].copy(area);
    }
  }

  /** Whether the area shows the clear colour alone. A transparent clear shows nothing. */
  showsIn(area: Vector4): boolean {
    const { x, y, z, w } = this.cleared;
    const isCleared =
      area.x >= x - slack && area.y >= y - slack && area.z <= z + slack && area.w <= w + slack;
    return this.color.w > 0 && isCleared && !this.findOverlap(area);
  }

  /** The clear colour under a handle's formula, as its shaders would give it. */
  getGreyedColor(handle: HandleState, view: View, target: Vector4): Vector4 {
    const safeAlpha = this.isPremultiplied ? this.color.w : 1;
    target.copy(this.color);
    for (let i = 0; i < 3; i++) {
      const value = MathUtils.clamp(target.getComponent(i) / safeAlpha, 0, view.maxValue);
      target.setComponent(i, view.isLinear ? linearToSRGB(value) : value);
    }
    const grey = greyOf(target.x, target.y, target.z, handle.formula);
    for (let i = 0; i < 3; i++) {
      const value = MathUtils.lerp(target.getComponent(i), grey, handle.backgroundIntensity);
      target.setComponent(i, safeAlpha * (view.isLinear ? sRGBToLinear(value) : value));
    }
    return target;
  }

  private findOverlap(area: Vector4): Vector4 | undefined {
    for (let i = 0; i < this.drawnCount; i++) {
      const { x, y, z, w } = this.drawn[i];
      const width = Math.min(z, area.z) - Math.max(x, area.x);
      if (width > slack && Math.min(w, area.w) - Math.max(y, area.y) > slack) return this.drawn[i];
    }
    return undefined;
  }
}

/** The records of one renderer's targets. `null` is its canvas. */
export class ClearRecords {
  private readonly canvas = new ClearRecord();
  private readonly targets = new WeakMap<object, ClearRecord>();

  of(target: object | null): ClearRecord {
    if (target && !this.targets.has(target)) this.targets.set(target, new ClearRecord());
    return (target && this.targets.get(target)) ?? this.canvas;
  }
}

export function setUnbounded(area: Vector4): Vector4 {
  return area.set(-1e9, -1e9, 1e9, 1e9);
}

/** Narrows an area to a viewport or a scissor, which holds a corner and a size. */
export function intersectArea(area: Vector4, { x, y, width, height }: Vector4): Vector4 {
  return area.set(
    Math.max(area.x, x),
    Math.max(area.y, y),
    Math.min(area.z, x + width),
    Math.min(area.w, y + height),
  );
}
