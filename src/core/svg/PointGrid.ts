import type { Vector2Like } from "three";

const cellSize = 8;
/** More cells than any drawing has in a row. */
const rowStride = 2 ** 13;

const cellOf = (coordinate: number): number => Math.floor(coordinate / cellSize);

/** Finds the points near a position, in a time that does not grow with their number. */
export class PointGrid<Point extends Vector2Like> {
  private readonly cells = new Map<number, Point[]>();

  constructor(points: Iterable<Point>) {
    for (const point of points) {
      const key = cellOf(point.y) * rowStride + cellOf(point.x);
      const cell = this.cells.get(key);
      if (cell) cell.push(point);
      else this.cells.set(key, [point]);
    }
  }

  near({ x, y }: Vector2Like, radius: number): Point[] {
    const found: Point[] = [];
    for (let row = cellOf(y - radius); row <= cellOf(y + radius); row++) {
      for (let column = cellOf(x - radius); column <= cellOf(x + radius); column++) {
        for (const point of this.cells.get(row * rowStride + column) ?? []) {
          if ((point.x - x) ** 2 + (point.y - y) ** 2 <= radius ** 2) found.push(point);
        }
      }
    }
    return found;
  }
}
