import fc from "fast-check";
import { filmFormula, formulaNames, toGrey } from "three-noir";
import { describe, expect, test } from "vitest";
import { clampLevel, everyFormula, grey } from "../support/reference.js";

fc.configureGlobal({ seed: 601, numRuns: 300 });

const level = fc.integer({ min: 0, max: 255 });
const color = fc.tuple(level, level, level);
const greyLevel = (levels, formula) =>
  255 *
  toGrey(
    levels.map((each) => each / 255),
    formula,
  );

describe("toGrey", () => {
  const table = {
    average: [85, 85, 85, 100],
    rec601: [76.2, 149.7, 29.1, 81.5],
    rec709: [54.2, 182.4, 18.4, 86.0],
    luminance: [127.1, 219.9, 76.0, 102.0],
    oklab: [136.4, 210.9, 85.7, 103.2],
    lightness: [127.5, 127.5, 127.5, 100],
    value: [255, 255, 255, 200],
  };

  test("has these formulas", () => expect(formulaNames).toEqual(Object.keys(table)));

  test.each(formulaNames)("%s gives the documented greys", (name) => {
    const colors = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [0, 100, 200],
    ];
    for (const [i, each] of colors.entries()) expect(greyLevel(each, name)).toBeCloseTo(table[name][i], 1);
  });

  test("is rec601 by default", () => expect(toGrey([1, 0, 0])).toBe(0.299));

  test("agrees with the reference on any colour", () => {
    fc.assert(
      fc.property(color, fc.constantFrom(...everyFormula), (each, formula) => {
        expect(greyLevel(each, formula)).toBeCloseTo(clampLevel(grey(each, formula)), 1);
      }),
    );
  });

  test("leaves a grey as it is", () => {
    fc.assert(
      fc.property(level, fc.constantFrom(...formulaNames), (each, name) => {
        expect(greyLevel([each, each, each], name)).toBeCloseTo(each, 3);
      }),
    );
  });

  test("uses weights as given, and clamps the colour and the grey", () => {
    expect(toGrey([1, 1, 1], { weights: [0.1, 0.1, 0.1] })).toBeCloseTo(0.3);
    expect(toGrey([1, 0, 0], { weights: [2, 0, 0] })).toBe(1);
    expect(toGrey([1, 0, 0], { weights: [-1, 0, 0], space: "linear" })).toBe(0);
    expect(toGrey([3, -1, 0], "average")).toBeCloseTo(1 / 3);
  });

  test.each([
    [[1, 0], undefined, /color must be three finite numbers.*got \[1, 0\]/],
    [[1, Number.NaN, 0], undefined, /color must be .*NaN/],
    [[1, 0, 0], "luma", /formula must be one of "average", .*"value".*got "luma"/],
    [[1, 0, 0], "toString", /formula must be/],
    [[1, 0, 0], null, /formula must be .*got null/],
    [[1, 0, 0], "adaptive", /fitFormula/],
    [[1, 0, 0], { weights: [1, 0] }, /formula.weights must be three finite numbers/],
    [[1, 0, 0], { weights: Array(3) }, /formula.weights/],
    [
      [1, 0, 0],
      { weights: [1, 0, 0], space: "hsl" },
      /formula.space must be one of "srgb", "linear", but got "hsl"/,
    ],
  ])("refuses %j with %j", (each, formula, message) => {
    expect(() => toGrey(each, formula)).toThrow(message);
  });
});

describe("filmFormula", () => {
  test.each([
    [undefined, [1 / 3, 1 / 3, 1 / 3]],
    [{ filter: "yellow" }, [0.4878, 0.4878, 0.0244]],
    [{ filter: "orange" }, [0.625, 0.375, 0]],
    [{ filter: "red", film: undefined }, [0.9524, 0.0476, 0]],
    [{ filter: "green" }, [0.1333, 0.6667, 0.2]],
    [{ filter: "blue" }, [0, 0.0476, 0.9524]],
    [{ film: "orthochromatic" }, [0, 0.42, 0.58]],
    [{ film: "infrared" }, [-0.2797, 1.3986, -0.1189]],
    [{ film: "infrared", filter: "orange" }, [-0.5, 1.5, 0]],
  ])("%j", (options, weights) => {
    expect(filmFormula(options)).toEqual({
      weights: weights.map((each) => expect.closeTo(each, 3)),
      space: "linear",
    });
  });

  test.each([
    [{ film: "infrared", filter: "red" }, /"infrared" film.*got "red"/],
    [{ film: "infrared", filter: "blue" }, /got "blue"/],
    [{ film: "slide" }, /film must be one of "panchromatic", "orthochromatic", "infrared", but got "slide"/],
    ["red", /options must be an object/],
  ])("refuses %j", (options, message) => expect(() => filmFormula(options)).toThrow(message));
});
