import fc from "fast-check";
import { fitFormula } from "three-noir";
import { expect, test } from "vitest";
import { eScore } from "../../bench/eScore.ts";
import { grey } from "../support/reference.js";

fc.configureGlobal({ seed: 66, numRuns: 60 });

const rec601 = { weights: [0.299, 0.587, 0.114], space: "srgb" };
const [blue, rust] = [
  [32, 96, 255],
  [176, 64, 0],
];

function stripes(colors, width = 60, height = 20) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++)
    data.set(colors[Math.floor(((i % width) * colors.length) / width)], 4 * i);
  return { data, width, height };
}

const gap = (first, second, formula) => Math.abs(grey(first, formula) - grey(second, formula));

test("parts two colours that Rec. 601 merges", () => {
  expect(gap(blue, rust)).toBeLessThan(6);
  expect(gap(blue, rust, fitFormula(stripes([blue, rust])))).toBeGreaterThanOrEqual(30);
});

test.each([
  ["an empty picture", stripes([], 0, 0)],
  ["one pixel", stripes([blue], 1, 1)],
  ["a flat picture", stripes([blue])],
  ["a grey picture", stripes([0, 3, 60, 128, 131, 255].map((level) => [level, level, level]))],
  [
    "a transparent picture",
    stripes([
      [...blue, 0],
      [...rust, 0],
    ]),
  ],
  ["a picture whose second colour is transparent", stripes([blue, [...rust, 0]])],
  [
    "colours that it already parts",
    stripes([
      [0, 0, 90],
      [255, 0, 0],
      [255, 255, 0],
    ]),
  ],
])("stays with Rec. 601 for %s", (_, picture) => expect(fitFormula(picture)).toEqual(rec601));

test("finds a small subject on a transparent ground", () => {
  const picture = stripes([blue, rust, ...Array(198).fill([0, 0, 0, 0])], 1000, 200);
  expect(gap(blue, rust, fitFormula(picture))).toBeGreaterThanOrEqual(30);
});

test("reads a bounded number of bytes, whatever the size", () => {
  let reads = 0;
  const data = new Proxy({}, { get: (_, key) => (key === "length" ? 4 * 20000 ** 2 : (reads++ * 37) % 256) });
  fitFormula({ data, width: 20000, height: 20000 });
  expect(reads).toBeLessThan(50000);
});

test("is deterministic, and its weights are a blend", () => {
  const level = fc.integer({ min: 0, max: 255 });
  fc.assert(
    fc.property(fc.array(fc.tuple(level, level, level), { minLength: 1, maxLength: 8 }), (colors) => {
      const { weights } = fitFormula(stripes(colors));
      expect(fitFormula(stripes(colors)).weights).toEqual(weights);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expect(weights[0] + weights[1] + weights[2]).toBeCloseTo(1, 9);
    }),
  );
});

test.each([
  [undefined, /width must be a whole number/],
  [{ data: [], width: 1.5, height: 1 }, /width must be .*1.5/],
  [{ data: [0, 0, 0], width: 1, height: 1 }, /data.length must be 4: .*got 3/],
])("refuses %j", (picture, message) => expect(() => fitFormula(picture)).toThrow(message));

test("a hue mix parts six hues that no three weights can, and repeats", () => {
  const colors = [
    [200, 60, 60],
    [130, 130, 60],
    [60, 200, 60],
    [60, 130, 130],
    [60, 60, 200],
    [130, 60, 130],
  ];
  const picture = stripes(colors);
  const smallestGap = (formula) =>
    Math.min(...colors.flatMap((a, i) => colors.slice(0, i).map((b) => gap(a, b, formula))));
  const formula = fitFormula(picture, { hues: true });
  expect(smallestGap(formula)).toBeGreaterThan(1.5 * smallestGap(fitFormula(picture)));
  expect(fitFormula(picture, { hues: true })).toEqual(formula);
});

test("a hue mix clips under 1% of any picture", () => {
  const color = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
  fc.assert(
    fc.property(fc.array(color, { minLength: 1, maxLength: 20 }), (colors) => {
      const formula = fitFormula(stripes(colors), { hues: true });
      expect(colors.filter((each) => Math.abs(grey(each, formula) - 127.5) > 128)).toEqual([]);
    }),
  );
});

test("a picture with no colour, or no pixels, gets Rec. 601 as a hue mix", () => {
  for (const picture of [
    stripes([
      [9, 9, 9],
      [200, 200, 200],
    ]),
    { data: [], width: 0, height: 0 },
  ]) {
    expect(fitFormula(picture, { hues: true })).toEqual({ hues: [0.299, 0.886, 0.587, 0.701, 0.114, 0.413] });
  }
  expect(() => fitFormula(stripes([blue]), { hues: 1 })).toThrow("hues must be true or false");
});

test("a hue mix scores well where contrasts lie far apart and false edges between neighbours", () => {
  // Two colours that Rec. 601 merges, beside a fine weave of two colours that the eye can hardly part.
  const weave = [
    [124, 120, 120],
    [120, 122, 120],
  ];
  const picture = stripes([blue, rust, [40, 40, 40]], 96, 96);
  for (let i = 0; i < 96 * 96; i++)
    if (i % 96 >= 64) picture.data.set(weave[(i + Math.floor(i / 96)) % 2], 4 * i);
  const formula = fitFormula(picture, { hues: true });
  expect(gap(blue, rust, formula)).toBeGreaterThan(30);
  expect(eScore(picture, formula)).toBeGreaterThan(eScore(picture, fitFormula(picture)) - 0.005);
  expect(eScore(picture, formula)).toBeGreaterThan(0.97);
});

test("refuses a number as its options", () => {
  expect(() => [stripes([blue])].map(fitFormula)).toThrow("options must be an object, but got 0");
});
