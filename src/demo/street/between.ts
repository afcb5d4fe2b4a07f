import { MathUtils } from "three";

/** Returns a random number in a range. `buildStreet` seeds the generator, so every visitor sees the same street. */
export const between = (low: number, high: number): number =>
  MathUtils.lerp(low, high, MathUtils.seededRandom());
