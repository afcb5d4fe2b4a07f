import { expect } from "vitest";

/** Takes `WeakRef`s. */
export async function expectCollected(references) {
  for (let round = 0; round < 2; round++) await gc({ type: "major", execution: "async" });
  expect(references.map((reference) => reference.deref() !== undefined)).toEqual(references.map(() => false));
}
