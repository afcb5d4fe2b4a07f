import { MathUtils, Vector4 } from "three";
import type { Encoding } from "../Encoding.js";
import { greyOf } from "../formulas/toGrey.js";
import type { Layer } from "./layers.js";

/** Viewports are rounded in more than one way, so edges this close count as the same, in pixels. */
const slack = 1;

export const activeLayers = (layers: readonly Layer[], deferredId: number): Layer[] =>
  layers.filter(({ id, backgroundIntensity }) => id !== deferredId && backgroundIntensity > 0);

/** A clear colour under some layers' formulas, as their shaders would give it. It is edited in place. */
export function greyClearColor(
  color: Vector4,
  isPremultiplied: boolean,
  layers: readonly Layer[],
  { encoding, maxValue }: { encoding: Encoding; maxValue: number },
): Vector4 {
  if (layers.length === 0) return color;
  const alpha = (isPremultiplied && color.w) || 1;
  let shown = encoding.toDisplay([color.x / alpha, color.y / alpha, color.z / alpha], maxValue);
  for (const { formula, backgroundIntensity } of layers) {
    const grey = greyOf(shown, formula);
    shown = shown.map((value) => MathUtils.lerp(value, grey, backgroundIntensity));
  }
  const [r, g, b] = encoding.fromDisplay(shown);
  return color.set(r * alpha, g * alpha, b * alpha, color.w);
}

/**
 * The last clear of one target, and the views that have been drawn over it. A composer or a stereo effect clears
 * before any scene is known, so only this can tell whether a view's background is still the clear colour.
 * Areas hold a lower left and an upper right corner, in pixels.
 */
export class ClearRecord {
  /** As three asked for it. */
  readonly color = new Vector4();
  /** As the target holds it, which is the formula's grey if the clear was a greyed scene's own. */
  readonly written = new Vector4();
  /** Whether the target has been cleared or looked at since the renderer was met. */
  isKnown = false;
  /** Whether it has a depth buffer, which was cleared with the colour. */
  hasCleanDepth = false;
  private readonly cleared = new Vector4();
  private drawn: Vector4[] = [];

  recordClear(color: Vector4, written: Vector4, area: Vector4): void {
    this.color.copy(color);
    this.written.copy(written);
    this.cleared.copy(area);
    this.drawn = [];
    this.isKnown = true;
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

  /** Whether the area shows the clear colour alone. A transparent clear shows nothing. */
  showsIn(area: Vector4): boolean {
    const { x, y, z, w } = this.cleared;
    const isCleared =
      area.x >= x - slack && area.y >= y - slack && area.z <= z + slack && area.w <= w + slack;
    return this.color.w > 0 && isCleared && !this.findOverlap(area);
  }

  private findOverlap(area: Vector4): Vector4 | undefined {
    return this.drawn.find(
      ({ x, y, z, w }) =>
        Math.min(z, area.z) - Math.max(x, area.x) > slack &&
        Math.min(w, area.w) - Math.max(y, area.y) > slack,
    );
  }
}

/** The records of one renderer's targets. `null` is its canvas. */
export class ClearRecords {
  private readonly records = new WeakMap<object, ClearRecord>();

  of(target: object | null): ClearRecord {
    const record = this.records.get(target ?? this) ?? new ClearRecord();
    this.records.set(target ?? this, record);
    return record;
  }
}

/** Where some viewports and scissors overlap, each of which holds a corner and a size. With none it is everywhere. */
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
