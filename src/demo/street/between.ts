import { MathUtils } from "three";

/** Repeatable once `buildStreet` has seeded it, so every visitor sees the same street. */
export const between = (low: number, high: number): number =>
  MathUtils.lerp(low, high, MathUtils.seededRandom());
