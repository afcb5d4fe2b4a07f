import { randomIntegers } from "./random.js";

/** The side of the blue noise texture. It must be a power of two. */
export const blueNoiseSize = 64;

let thresholds: Uint8Array | undefined;

/** Ranks the texels by repeatedly picking the largest void, as in Ulichney's void-and-cluster method. */
function createThresholds(): Uint8Array {
  const [size, count] = [blueNoiseSize, blueNoiseSize ** 2];
  const wrapped = (offset: number): number => Math.min(offset, size - offset);
  // The second term is a long tail, which spreads out the first texels.
  const repulsion = new Float64Array(count).map((_, i) => {
    const squared = wrapped(i % size) ** 2 + wrapped(Math.floor(i / size)) ** 2;
    return Math.exp(-squared / 4.5) + 0.3 / (1 + squared);
  });
  // Without some noise, the texels would settle into a lattice.
  const random = randomIntegers(7);
  const crowding = new Float64Array(count).map(() => (0.02 * random()) / 2 ** 32);

  const ranks = new Uint8Array(count);
  for (let rank = 0, next = 0; rank < count; rank++) {
    const [x, row] = [next % size, next - (next % size)];
    ranks[next] = Math.floor((256 * rank) / count);
    crowding[next] = Number.POSITIVE_INFINITY;
    for (let i = 0, least = Number.POSITIVE_INFINITY; i < count; i++) {
      crowding[i] += repulsion[((i - x) & (size - 1)) + (((i & -size) - row) & (count - 1))];
      if (crowding[i] < least) [least, next] = [crowding[i], i];
    }
  }
  return ranks;
}

/**
 * Returns a tiling square of blue noise in which each byte value occurs equally often. It is generated on first use.
 */
export function blueNoise(): Uint8Array {
  thresholds ??= createThresholds();
  return thresholds;
}
