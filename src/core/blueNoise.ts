import { randomIntegers } from "./random.js";

/** The side of the blue noise texture. It must be a power of two. */
export const blueNoiseSize = 64;

let thresholds: Uint8Array | undefined;

/** A texel repels others up to this far away. */
const reach = 7;

/** Ranks the texels by repeatedly picking the largest void, as in Ulichney's void-and-cluster method. */
function createThresholds(): Uint8Array {
  const size = blueNoiseSize;
  const span = 2 * reach + 1;
  // The second term is a long tail, which spreads out the first texels.
  const repulsion = new Float64Array(span ** 2).map((_, i) => {
    const squared = ((i % span) - reach) ** 2 + (Math.floor(i / span) - reach) ** 2;
    return Math.exp(-squared / 4.5) + Math.max(0.3 / (1 + squared) - 0.3 / (1 + (reach + 1) ** 2), 0);
  });
  // Without some noise, the texels would settle into a lattice.
  const random = randomIntegers(7);
  const crowding = new Float64Array(size ** 2).map(() => (0.02 * random()) / 2 ** 32);
  // Crowding only grows, so a row's last known least value is a bound, and most rows need no new search.
  const rowBounds = new Float64Array(size);

  const ranks = new Uint8Array(size ** 2);
  for (let rank = 0; rank < size ** 2; ) {
    const y = indexOfLeast(rowBounds, 0);
    const x = indexOfLeast(crowding, y * size);
    if (crowding[y * size + x] > rowBounds[y]) {
      rowBounds[y] = crowding[y * size + x];
      continue;
    }
    ranks[y * size + x] = Math.floor((256 * rank++) / size ** 2);
    crowding[y * size + x] = Number.POSITIVE_INFINITY;
    repel(crowding, repulsion, x - reach, y - reach);
  }
  return ranks;
}

/** Searches one row's length of values, and returns an index from `start`. */
function indexOfLeast(values: Float64Array, start: number): number {
  let least = start;
  for (let i = start + 1; i < start + blueNoiseSize; i++) if (values[i] < values[least]) least = i;
  return least - start;
}

function repel(crowding: Float64Array, repulsion: Float64Array, left: number, top: number): void {
  const wrap = blueNoiseSize - 1;
  for (let y = top, i = 0; y <= top + 2 * reach; y++) {
    for (let x = left; x <= left + 2 * reach; x++)
      crowding[(y & wrap) * blueNoiseSize + (x & wrap)] += repulsion[i++];
  }
}

/**
 * Returns a tiling square of blue noise in which each byte value occurs equally often. It is generated on first use.
 */
export function blueNoise(): Uint8Array {
  thresholds ??= createThresholds();
  return thresholds;
}
