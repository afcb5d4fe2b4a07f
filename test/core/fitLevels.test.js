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

/** Upright bands of flat tones, on white. Each face is a grey level and a weight. */
function facesOn(faces) {
  const total = faces.reduce((sum, [, weight]) => sum + weight, 0);
  return pictureOf((u, v) => {
    if (Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) >= 0.4) return 255;
    let left = (total * (u - 0.1)) / 0.8;
    for (const [level, weight] of faces) {
      left -= weight;
      if (left < 0) return level;
    }
    return 255;
  });
}

test("the faces of a flat-shaded part stay at least as far apart as they were", () => {
  const face = fc.tuple(
    fc.integer({ min: 0, max: 24 }).map((step) => 10 * step),
    fc.constantFrom(1, 1, 2, 14),
  );
  const anyFaces = fc
    .uniqueArray(face, { selector: ([level]) => level, minLength: 2, maxLength: 5 })
    .filter((faces) => faces.reduce((sum, [, weight]) => sum + weight, 0) <= 20);
  fc.assert(
    fc.property(anyFaces, fc.constantFrom(0.3, 0.5, 0.75), (faces, median) => {
      const levels = fitLevels(facesOn(faces), { median });
      const before = faces.map(([level]) => level).sort((a, b) => a - b);
      const after = before.map((level) => 255 * levelled(level + 1e-4, levels));
      for (let i = 1; i < before.length; i++)
        expect(after[i] - after[i - 1]).toBeGreaterThan(before[i] - before[i - 1] - 1);
    }),
    {
      seed: 40,
      numRuns: 40,
      examples: [
        [
          [
            [200, 11],
            [150, 5],
            [100, 4],
          ],
          0.5,
        ],
      ],
    },
  );
});

test("the anti-aliased edges of a thin wire are not part of the subject", () => {
  // The wire is a slanted line, a pixel and a half wide, that runs from 20 to 102.
  const wire = (isSmooth) =>
    pictureOf((u, v) => {
      const coverage = Math.max(0, Math.min(1, 1.25 - Math.abs(150 * v - 20 - 77 * u)));
      return 255 + (20 + 82 * u - 255) * (isSmooth ? coverage : Math.round(coverage));
    });
  for (const isSmooth of [false, true]) expect(fitLevels(wire(isSmooth)).whitePoint).toBeCloseTo(0.39, 1.4);
});

test.each([Uint16Array, Float32Array, Int8Array])("pixels in a %o are refused", (Type) => {
  expect(() => fitLevels({ data: new Type(16).fill(100), width: 2, height: 2 })).toThrow(
    /RGBA bytes.*Array"/,
  );
});
