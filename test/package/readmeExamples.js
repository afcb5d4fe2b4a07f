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

/** Black paint under a white light, on white. Only clay can make the square light, and only an outline can close it. */
const blackOnWhite = `import * as THREE from "three";
mesh.material = new THREE.MeshLambertMaterial({ color: "black" });
scene.background.set("white");
scene.add(new THREE.AmbientLight("white", 2));`;

function expectEngraving(frame) {
  const greens = (x, count) => Array.from({ length: count }, (_, i) => frame.at(x, 48 - count / 2 + i)[1]);
  const inside = greens(48, 24);
  expect(Math.max(...inside) - Math.min(...inside), "engraved lines").toBeGreaterThan(80);
  expect(mean(inside), "clay").toBeGreaterThan(140);
  expect(Math.min(...[23, 24].map((x) => Math.max(...greens(x, 44)))), "an outline").toBeLessThan(40);
  expect(frame.colorfulness).toBeLessThan(32);
}

/** A green wall before the square and the backdrop. As a ghost it is a quarter of its grey, which is 150. */
const behindAWall = `import * as THREE from "three";
const wall = new THREE.Mesh(new THREE.PlaneGeometry(3, 3), new THREE.MeshBasicMaterial({ color: "lime" }));
scene.background.set("white");
scene.add(wall.translateZ(1));`;

function expectXRay(frame) {
  const throughWall = (color) => color.map((channel) => 0.75 * channel + 0.25 * 0.587 * 255);
  expectPixel(frame.at(48, 48), throughWall(red));
  expectPixel(frame.at(8, 8), throughWall([255, 255, 255]));
  expect(Math.min(...[23, 24].map((x) => frame.at(x, 48)[0])), "the square's outline").toBeLessThan(128);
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
  { name: "one line of grey", check: expectColors(76, 76, blue) },
  { name: "a preset", check: expectNoir },
  { name: "turning to stone", check: expectColors(red, 76, blue) },
  { name: "engraving", check: expectEngraving, setUp: blackOnWhite },
  { name: "an x-ray", check: expectXRay, setUp: behindAWall },
  { name: "GreyscaleMaterial", check: expectColors(lit, lit, blue) },
  { name: "NoirEffect", check: expectNoir, needsPostprocessing: true },
  { name: "noir", check: expectNoir, needsWebGPU: true },
];

export const readme = snippets.filter(({ page, language }) => page === "README.md" && language === "js");
