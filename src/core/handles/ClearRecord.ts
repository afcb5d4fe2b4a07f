import { MathUtils, Vector4 } from "three";
import type { Encoding } from "../Encoding.js";
import { greyOf } from "../formulas/toGrey.js";
import type { Grade } from "./grades.js";

/** Edges this many pixels apart count as equal, because three rounds viewports in more than one way. */
const slack = 1;

export const activeGrades = (grades: readonly Grade[], skippedHandleId: number): Grade[] =>
  grades.filter(({ id, backgroundIntensity }) => id !== skippedHandleId && backgroundIntensity > 0);

/** Converts a clear colour in place with the formulas of some grades, as their shaders would. */
export function greyClearColor(
  color: Vector4,
  isPremultiplied: boolean,
  grades: readonly Grade[],
  { encoding, maxValue }: { encoding: Encoding; maxValue: number },
): Vector4 {
  if (grades.length === 0) return color;
  const alpha = (isPremultiplied && color.w) || 1;
  let shown = encoding.toDisplay([color.x / alpha, color.y / alpha, color.z / alpha], maxValue);
  for (const { formula, backgroundIntensity } of grades) {
    const grey = greyOf(shown, formula);
    shown = shown.map((value) => MathUtils.lerp(value, grey, backgroundIntensity));
  }
  const [r, g, b] = encoding.fromDisplay(shown);
  return color.set(r * alpha, g * alpha, b * alpha, color.w);
}

/**
 * Records the last clear of one render target, and the areas drawn since. A composer or a stereo effect clears before
 * any scene is known, so this record is the only way to tell whether a view still shows the clear colour. An area is a
 * lower left and an upper right corner, in pixels.
 */
export class ClearRecord {
  /** The clear colour that three asked for. */
  readonly color = new Vector4();
  /**
   * The colour that the cleared area holds. It is already grey if a greyed scene made the clear, and `undefined` once a
   * look has been drawn over it.
   */
  written: Vector4 | undefined;
  /**
   * `"unseen"` until the library sees a clear of the target. `"this render"` while the render that made the clear has yet
   * to draw its background, and `"earlier"` for any other clear.
   */
  origin: "unseen" | "this render" | "earlier" = "unseen";
  /** Whether the target has a depth buffer that was cleared together with the colour. */
  hasCleanDepth = false;
  private readonly cleared = new Vector4();
  private drawn: Vector4[] = [];

  recordClear(
    color: Vector4,
    written: Vector4,
    area: Vector4,
    origin: "this render" | "earlier" = "earlier",
  ): void {
    this.color.copy(color);
    this.written = written.clone();
    this.cleared.copy(area);
    this.drawn = [];
    this.origin = origin;
  }

  /** Overlapping areas are merged, so the list stays short on a target that is never cleared. */
  recordDraw(area: Vector4): void {
    const known = this.findOverlap(area);
    if (known) {
      const { x, y, z, w } = known;
      known.set(Math.min(x, area.x), Math.min(y, area.y), Math.max(z, area.z), Math.max(w, area.w));
    } else if (area.z - area.x > slack && area.w - area.y > slack) {
      this.drawn.push(area.clone());
    }
  }

  /** Tells whether the area still shows nothing but a visible clear colour. */
  showsIn(area: Vector4): boolean {
    return this.color.w > 0 && this.isBlankIn(area);
  }

  /** Tells whether the area has been cleared, to any colour, and not drawn to since. */
  isBlankIn(area: Vector4): boolean {
    const { x, y, z, w } = this.cleared;
    const isCleared =
      area.x >= x - slack && area.y >= y - slack && area.z <= z + slack && area.w <= w + slack;
    return isCleared && !this.findOverlap(area);
  }

  private findOverlap(area: Vector4): Vector4 | undefined {
    return this.drawn.find(
      ({ x, y, z, w }) =>
        Math.min(z, area.z) - Math.max(x, area.x) > slack &&
        Math.min(w, area.w) - Math.max(y, area.y) > slack,
    );
  }
}

/** The clear records of one renderer, by render target. `null` stands for the canvas. */
export class ClearRecords {
  private readonly records = new WeakMap<object, ClearRecord>();

  of(target: object | null): ClearRecord {
    const record = this.records.get(target ?? this) ?? new ClearRecord();
    this.records.set(target ?? this, record);
    return record;
  }
}

/**
 * Returns the intersection of viewports and scissors, each given as a corner and a size. With none, the area is
 * unbounded.
 */
export function areaOf(...rectangles: (Vector4 | false)[]): Vector4 {
  const area = new Vector4(-1e9, -1e9, 1e9, 1e9);
  for (const { x, y, width, height } of rectangles.filter((each) => each !== false)) {
    area.set(
      Math.max(area.x, x),
      Math.max(area.y, y),
      Math.min(area.z, x + width),
      Math.min(area.w, y + height),
    );
  }
  return area;
}
