import type { Chain, EdgeSample } from "./chains.js";
import { cheapest, distance, headingOf, offsetOf } from "./chains.js";
import { PointGrid } from "./PointGrid.js";

/** The farthest apart that two samples of an unbroken line can be, once one between them has been absorbed. */
const maxStep = 4.2;
/** A chain absorbs the samples this near to it, so that two lines which run together become one. */
const absorbRadius = 1.6;
/** A chain that stays this near to earlier ones is only what is left over of them. */
const leftoverRadius = 2.6;
/** A chain needs this many samples that are not leftovers. */
const minOwnSamples = 2;
/** What a step costs for each texel that it goes to the side, and for a change from inner line to silhouette. */
const asideCost = 1.5;
const weightCost = 3;

/** Links samples into chains, each of which runs on through junctions until it has no free neighbour. */
export function followChains(samples: readonly EdgeSample[]): Chain[] {
  const points = samples.map(({ x, y, weight }) => ({ x, y, weight, isFree: true, isKept: false }));
  const grid = new PointGrid(points);

  function extend(chain: typeof points): void {
    for (;;) {
      const last = chain[chain.length - 1];
      const heading = headingOf(chain);
      const free = grid.near(last, maxStep).filter(({ isFree }) => isFree);
      const next = cheapest(free, (point) => {
        if (distance(point, last) <= absorbRadius) return Number.POSITIVE_INFINITY;
        const { ahead, aside } = offsetOf(point, last, heading);
        if (ahead < -absorbRadius) return Number.POSITIVE_INFINITY;
        return (
          distance(point, last) +
          asideCost * aside -
          Math.min(ahead, 0) +
          weightCost * Math.abs(point.weight - last.weight)
        );
      });
      for (const point of free) point.isFree = point !== next && distance(point, last) > absorbRadius;
      if (!next) return;
      chain.push(next);
    }
  }

  const chains: Chain[] = [];
  // Silhouettes go first, so that they stay whole where an inner line runs into them.
  for (const seed of [...points.filter(({ weight }) => weight > 0.5), ...points]) {
    if (!seed.isFree) continue;
    seed.isFree = false;
    const chain = [seed];
    extend(chain);
    extend(chain.reverse());
    let ownCount = 0;
    for (const point of chain) {
      if (ownCount < minOwnSamples && !grid.near(point, leftoverRadius).some(({ isKept }) => isKept))
        ownCount++;
    }
    if (ownCount < minOwnSamples) continue;
    for (const point of chain) point.isKept = true;
    chains.push(chain);
  }
  return chains;
}
