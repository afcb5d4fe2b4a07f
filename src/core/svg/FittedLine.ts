import { Vector2, type Vector2Like } from "three";
import { type Chain, distance, type EdgeSample } from "./chains.js";

/** The samples of a straight edge stay this near to the line that fits them best. */
const tolerance = 0.72;
/** Within this distance of a corner or a junction, samples stray by up to `cornerTolerance`. */
export const cornerRadius = 4;
export const cornerTolerance = 2.6;
/** A shorter run may be an arc, whose ends stray as a corner's samples do. */
const longRun = 10 * cornerRadius;

/** The straight line that best fits a run of samples, by least squares. */
export class FittedLine {
  readonly first: EdgeSample;
  readonly last: EdgeSample;
  readonly length: number;
  readonly isLong: boolean;
  readonly center = new Vector2();
  private readonly direction: Vector2;

  constructor(readonly samples: Chain) {
    this.first = samples[0];
    this.last = samples[samples.length - 1];
    this.length = distance(this.first, this.last);
    this.isLong = this.length > longRun;

    const trusted = samples.filter((sample) => !this.isInCorner(sample));
    const { center } = this;
    for (const sample of trusted) center.add(sample);
    center.divideScalar(trusted.length);
    let cosines = 0;
    let sines = 0;
    for (const { x, y } of trusted) {
      cosines += (x - center.x) ** 2 - (y - center.y) ** 2;
      sines += 2 * (x - center.x) * (y - center.y);
    }
    const angle = Math.atan2(sines, cosines) / 2;
    this.direction = new Vector2(Math.cos(angle), Math.sin(angle));
  }

  /** Whether the samples form one straight edge. A run that turns back on itself does not. */
  get isStraight(): boolean {
    const { center, direction, first, last, length } = this;
    return this.samples.every((sample) => {
      const aside = Math.abs((sample.x - center.x) * direction.y - (sample.y - center.y) * direction.x);
      const isBetweenEnds =
        Math.max(distance(first, sample), distance(last, sample)) <= length + cornerTolerance;
      return isBetweenEnds && aside <= (this.isInCorner(sample) ? cornerTolerance : tolerance);
    });
  }

  project(point: Vector2Like): Vector2 {
    const along = new Vector2().subVectors(point, this.center).dot(this.direction);
    return this.center.clone().addScaledVector(this.direction, along);
  }

  /** Returns the point at which two lines cross, if it is within a radius of where it is expected. */
  cornerWith({ center, direction }: FittedLine, expected: Vector2Like, radius: number): Vector2 | undefined {
    const along = center.clone().sub(this.center).cross(direction) / this.direction.cross(direction);
    const corner = this.center.clone().addScaledVector(this.direction, along);
    return corner.distanceTo(expected) <= radius ? corner : undefined;
  }

  private isInCorner(sample: EdgeSample): boolean {
    return this.isLong && Math.min(distance(sample, this.first), distance(sample, this.last)) < cornerRadius;
  }
}
