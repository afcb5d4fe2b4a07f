import { Vector2 } from "three";

// Lengths in this folder are in texels of the G-buffer. Samples lie about two texels apart along a line.

/** A point on a line. */
export interface EdgeSample {
  x: number;
  y: number;
  /** From 0 for an inner line to 1 for a silhouette. */
  weight: number;
}

/** Consecutive samples of one line. */
export type Chain = EdgeSample[];

/** A gap of up to this length is closed. */
export const maxGap = 8;
/** A chain's direction at its end is measured over this many samples. */
const directionSpan = 4;

export const distance = (a: EdgeSample, b: EdgeSample): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export function lengthOf(chain: Chain): number {
  let length = 0;
  for (let i = 1; i < chain.length; i++) length += distance(chain[i - 1], chain[i]);
  return length;
}

export const meanWeightOf = (chain: Chain): number =>
  chain.reduce((sum, { weight }) => sum + weight, 0) / chain.length;

/** Returns the direction in which a chain leaves its last sample. It is zero for a single sample. */
export function headingOf(chain: Chain, span = directionSpan): Vector2 {
  return new Vector2()
    .subVectors(chain[chain.length - 1], chain[Math.max(0, chain.length - 1 - span)])
    .normalize();
}

/** Returns how far a sample lies ahead of a position, and how far to either side. */
export function offsetOf(
  sample: EdgeSample,
  from: EdgeSample,
  heading: Vector2,
): { ahead: number; aside: number } {
  const x = sample.x - from.x;
  const y = sample.y - from.y;
  return { ahead: x * heading.x + y * heading.y, aside: Math.abs(x * heading.y - y * heading.x) };
}

/** Returns the candidate with the least finite cost. */
export function cheapest<Item>(candidates: Iterable<Item>, costOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const cost = costOf(candidate);
    if (cost >= least) continue;
    best = candidate;
    least = cost;
  }
  return best;
}
