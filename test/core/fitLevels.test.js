import fc from "fast-check";
import { fitLevels } from "three-noir";
import { expect, test } from "vitest";

const neutral = { blackPoint: 0, whitePoint: 1, gamma: 1 };

/** `pixel(u, v)` gives a grey level, or four bytes. */
function pictureOf(pixel, width = 200, height = 150) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const value = pixel((i % width) / width, Math.floor(i / width) / height);
    data.set(Array.isArray(value) ? value : [value, value, value, 255], 4 * i);
  }
  return { data, width, height };
}

const levelled = (level, { blackPoint, whitePoint, gamma }) =>
  ((level / 255 - blackPoint) / (whitePoint - blackPoint)) ** (1 / gamma);

/** A square subject whose greys run from one level to another, with most of them near the first. */
const subjectOn =
  (background, from, to, side = 0.5) =>
  (u, v) => {
    const [x, y] = [u, v].map((each) => (each - 0.5) / side + 0.5);
    return Math.min(x, y) >= 0 && Math.max(x, y) < 1 ? from + (to - from) * x ** 2 : background;
  };

test("a dark or a bright subject fills the range and gets the median, whatever its background", () => {
  const backgrounds = fc.constantFrom(0, 255, [20, 90, 255, 255], [0, 0, 0, 0]);
  fc.assert(
    fc.property(
      fc.integer({ min: 5, max: 160 }),
      backgrounds,
      fc.constantFrom(0.3, 0.5, 0.75),
      (from, background, median) => {
        const levels = fitLevels(pictureOf(subjectOn(background, from, from + 80)), { median });
        expect(Math.abs(255 * levels.blackPoint - from)).toBeLessThan(2);
        expect(255 * levels.whitePoint - from).toBeGreaterThan(62);
        expect(255 * levels.whitePoint - from).toBeLessThan(81);
        expect(Math.abs(levelled(from + 20, levels) - median)).toBeLessThan(0.04);
      },
    ),
    { seed: 34, numRuns: 20 },
  );
});

test("a small subject in a mostly transparent picture is found", () => {
  const levels = fitLevels(pictureOf(subjectOn([255, 255, 255, 0], 20, 100, 0.08), 800, 600));
  expect(Math.abs(levelled(40, levels) - 0.5)).toBeLessThan(0.08);
});

test.each([
  ["flat", pictureOf(() => 90)],
  ["flat on a flat background", pictureOf(subjectOn(255, 90, 90))],
  ["transparent", pictureOf(() => [9, 90, 9, 0])],
  ["empty", pictureOf(() => 0, 0, 0)],
])("a picture that is %s gets neutral levels", (_, picture) => {
  expect(fitLevels(picture)).toEqual(neutral);
});

test("the greys are those of the formula, and bad input is refused", () => {
  const picture = pictureOf((u, v) => [0, 0, 127 * (u + v), 255]);
  expect(fitLevels(picture).whitePoint).toBeLessThan(0.12);
  expect(fitLevels(picture, { formula: "value" }).whitePoint).toBeGreaterThan(0.85);
  expect(() => fitLevels(picture, { median: "light" })).toThrow(/median must be a finite number/);
  expect(() => fitLevels(picture, { formula: "adaptive" })).toThrow(TypeError);
  expect(() => fitLevels({ ...picture, width: 3 })).toThrow(/data.length/);
});
