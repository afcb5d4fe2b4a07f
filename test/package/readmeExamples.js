import { presets } from "three-noir";
import { expect } from "vitest";
import { expectPixel, mean } from "../support/Frame.js";
import { looked } from "../support/referenceLook.js";
import { snippets } from "./snippets.js";

const [red, blue] = [
  [255, 0, 0],
  [0, 0, 255],
];

function expectNoir(frame) {
  expect(frame.colorfulness).toBeLessThanOrEqual(1);
  // The mean of a patch averages the grain out. Without the curve red would be 76, and without the vignette blue 17.
  for (const [color, center] of [
    [red, 48],
    [blue, 8],
  ]) {
    const patch = [...frame.pixels()].filter(
      ([, x, y]) => Math.abs(x - center) < 8 && Math.abs(y - center) < 8,
    );
    const expected = mean(
      patch.map(([, x, y]) => looked(color, presets.noir, [(x + 0.5) / 96, (y + 0.5) / 96])[0]),
    );
    expect(Math.abs(mean(patch.map(([pixel]) => pixel[0])) - expected)).toBeLessThan(1.5);
  }
}

function expectLines(frame) {
  const column = Array.from({ length: 12 }, (_, i) => frame.at(48, 42 + i)[1]);
  expect(Math.max(...column) - Math.min(...column)).toBeGreaterThan(80);
  expect(frame.colorfulness).toBeLessThan(32);
}

/** What the square's upper and lower halves and the backdrop show. */
const expectColors = (upper, lower, backdrop) => (frame) => {
  expectPixel(frame.at(48, 30), upper);
  expectPixel(frame.at(48, 66), lower);
  expectPixel(frame.at(1, 1), backdrop);
};
const lit = 85 * (Math.sqrt(1 / 3) + 0.2);

/** The README's examples in order, with what each must show on a page of 96 by 96 pixels. */
export const examples = [
  { name: "engraving", check: expectLines },
  { name: "turning to stone", check: expectColors(red, 76, blue) },
  { name: "NoirRenderer", check: expectNoir },
  { name: "GreyscaleMaterial", check: expectColors(lit, lit, blue) },
  { name: "NoirEffect", check: expectNoir, needsPostprocessing: true },
  { name: "noir", check: expectNoir, needsWebGPU: true },
];

export const readme = snippets.filter(({ page, language }) => page === "README.md" && language === "js");
