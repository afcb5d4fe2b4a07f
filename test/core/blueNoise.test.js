import { expect, test } from "vitest";
import { blueNoise, blueNoiseSize as size } from "../../src/core/blueNoise.js";

/** Over that of white noise, at a whole number of cycles across the square. */
function powerAt(values, share, u, v) {
  let [real, imaginary] = [0, 0];
  for (const [i, value] of values.entries()) {
    const angle = (2 * Math.PI * (u * (i % size) + v * Math.floor(i / size))) / size;
    real += (value - share) * Math.cos(angle);
    imaginary += (value - share) * Math.sin(angle);
  }
  return (real ** 2 + imaginary ** 2) / (values.length * share * (1 - share));
}

test("each byte is there equally often", () => {
  const counts = new Array(256).fill(0);
  for (const byte of blueNoise()) counts[byte]++;
  expect(new Set(counts)).toEqual(new Set([size ** 2 / 256]));
});

test.each([1 / 8, 1 / 2, 7 / 8])("a tone of %f has next to no low frequencies, and no lattice", (share) => {
  const dots = [...blueNoise()].map((byte) => Number(byte < 256 * share));
  const [low, high] = [[], []];
  for (let u = 1; u < 32; u++)
    for (let v = 0; v < 32; v++) (Math.hypot(u, v) < 8 ? low : high).push(powerAt(dots, share, u, v));
  expect(low.reduce((sum, each) => sum + each) / low.length).toBeLessThan(0.1);
  expect(Math.max(...high)).toBeLessThan(30);
});
