import { expect, test } from "vitest";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { isColorful, litSquare, picture, shareOf, square } from "./samples.js";
import { downloadFile, linkTo, useDemo } from "./visit.js";

const visit = useDemo();

const differenceOf = (a, b) => a.worstError((_, x, y) => b.at(x, y)).error;

/** Eleven dark greys, from 10 to 70. */
const dim = picture(
  "dim.png",
  Array.from({ length: 11 }, (_, i) => Array(3).fill(10 + 6 * i)),
  220,
  154,
);
const levelsOf = (demo) =>
  Promise.all(
    ["black point", "white point", "gamma"].map(async (name) =>
      Number(await demo.control(name).inputValue()),
    ),
  );

test("auto levels follow the subject and all that comes before them, until a levels slider moves", async () => {
  const demo = await visit();
  await demo.open(dim);
  await demo.set({ preset: "newsprint" });
  // The median, 40, lies midway between the ends, and is brought to 0.75.
  const [black, white, gamma] = await levelsOf(demo);
  expectPixel([255 * black, 255 * white, 100 * gamma], [10, 70, (100 * Math.log(0.5)) / Math.log(0.75)], 2);
  expect(await demo.page.locator("#looks [aria-pressed=true]").textContent()).toBe("newsprint");
  expect(shareOf(await demo.shown(), ([level]) => level > 128)).toBeGreaterThan(0.4);
  await demo.set({ exposure: 1 });
  expect((await levelsOf(demo))[1]).toBeGreaterThan(1.3 * white);
  await demo.press("Undo");
  expect(await levelsOf(demo)).toEqual([black, white, gamma]);

  await demo.set({ gamma: 3, exposure: 1 });
  expect([await demo.control("auto levels").isChecked(), await levelsOf(demo)]).toEqual([
    false,
    [black, white, 3],
  ]);
  await demo.set({ preset: "plain", "auto levels": true });
  const greys = (await demo.saved()).columns(11);
  expectPixel(
    [0, 5, 10].map((i) => greys[i][0]),
    [0, 128, 255],
    3,
  );

  await demo.press("Reset look");
  await demo.set({ preset: "newsprint" });
  await demo.open(litSquare("lit.gltf", [0.1, 0.1, 0.1]));
  const painted = await levelsOf(demo);
  expect(painted, "the next file is fitted too").not.toEqual([black, white, gamma]);
  expectPixel((await demo.shown()).at(3, 3), [0xe6, 0xe0, 0xd0], 1);
  await demo.press("Still life");
  expect(await levelsOf(demo)).toEqual([0, 0.9, 2.1]);
  await demo.set({ "auto levels": true });
  const withPaint = await levelsOf(demo);
  await demo.set({ clay: 1 });
  expect(await levelsOf(demo)).not.toEqual(withPaint);
});

test("a control that cannot act says why, and a look that keeps a colour removes the clay", async () => {
  const demo = await visit();
  const hint = demo.page.locator("#hint");
  await demo.open(litSquare("lit.gltf", [1, 0, 0]));
  await demo.set({ preset: "lineArt" });
  expect(await hint.textContent()).toBe("");
  await demo.set({ clay: 1 });
  expect(await hint.textContent()).toMatch(/Clay changes the shading/);
  await demo.set({ preset: "redOnly" });
  expect(isColorful((await demo.shown()).at())).toBe(true);
  await demo.open(dim);
  await demo.set({ preset: "lineArt" });
  expect(await hint.textContent()).toMatch(/a picture has none/);
  expect(await demo.page.locator("#save-svg").isDisabled()).toBe(true);
  expect(await demo.page.locator("#print-size :checked").textContent()).toBe("Full size");
});

test("on white paper, bloom leaves the paper clean, and marks on the surface print the table's shadows", async () => {
  const look = { pattern: "dots", patternSize: 2, patternAntialias: false };
  const demo = await visit({ fragment: linkTo({ mode: "noir", subject: "stillLife", look }) });
  const isInk = ([level]) => level < 128;
  const ink = shareOf(await demo.shown(), isInk);
  await demo.set({ "drawn by": "the materials" });
  expect(shareOf(await demo.shown(), isInk) / ink).toBeCloseTo(1, 1);
  await demo.set({ "drawn by": "postprocessing, with bloom" });
  const bloomed = await demo.shown();
  expect(shareOf(bloomed, isInk) / ink).toBeGreaterThan(0.7);
  expectFrame(bloomed, (_, __, y) => y < 10 && [255, 255, 255], 0);
});

test("the drawing is saved as an SVG of the paper's size, and the look as a LUT", async () => {
  const demo = await visit();
  await demo.open(square("a.gltf"));
  await demo.set({ preset: "plain", lift: 0.25, "Size to save": "A2", Orientation: "portrait" });
  const lut = await downloadFile(demo.page, "Save LUT");
  expect([lut.name.endsWith(".cube"), `${lut.bytes}`.split("\n")[2]]).toEqual([
    true,
    "0.25000 0.25000 0.25000",
  ]);
  const { width, height } = await demo.page.locator("#view").boundingBox();
  expect(width / height).toBeCloseTo(4961 / 7016, 2);
  const svg = `${(await downloadFile(demo.page, "Save SVG")).bytes}`;
  expect(svg).toMatch(
    /^<svg[^>]* width="16.537in" height="23.387in" viewBox="0 0 4961 7016".*<path d="M[^L]+(L[^L]+){3}Z"/s,
  );
});

test("clay turns any paint to the same stone, in objects mode and under a look", async () => {
  const demo = await visit();
  const levels = { stone: [], look: [], painted: [] };
  for (const color of [
    [1, 0, 0],
    [0, 0, 0.1],
  ]) {
    await demo.open(litSquare("lit.gltf", color));
    await demo.setMode("Objects");
    levels.stone.push((await demo.shown()).at());
    await demo.setMode("Noir");
    await demo.set({ preset: "plain", clay: 1 });
    levels.look.push((await demo.shown()).at());
    await demo.set({ clay: 0 });
    levels.painted.push((await demo.shown()).at());
  }
  const [[stone]] = levels.stone;
  expect(stone).toBeGreaterThan(150);
  for (const pixel of [...levels.stone, ...levels.look]) expectPixel(pixel, stone, 1);
  for (const [level] of levels.painted) expect(level).toBeLessThan(stone - 40);
});

test("marks on the surface take outlines, and each new control reaches the picture", async () => {
  const demo = await visit();
  await demo.open(square("a.gltf"));
  await demo.set({ preset: "plain", lift: 0.5, pattern: "lines", "marks lie on": "the surface" });
  expect(await demo.control("drawn by").inputValue()).toBe("materials");
  const marks = await demo.shown();
  await demo.set({ outlines: true, "coloured lines": true, "outline colour": "#0000ff" });
  const outlined = await demo.shown();
  expect(shareOf(outlined, isColorful)).toBeGreaterThan(0.003);
  // Away from the lines, the pass leaves the marks as the materials drew them.
  for (let x = 170; x < 230; x++) expectPixel(outlined.at(x, 140), marks.at(x, 140), 1);
  await demo.set({ "drawn by": "postprocessing, with bloom" });
  expect(shareOf(await demo.shown(), isColorful)).toBeGreaterThan(0.003);

  await demo.set({ "marks lie on": "the surface", outlines: false, "pattern angle": 90 });
  expect(differenceOf(await demo.shown(), marks)).toBeGreaterThan(100);
  await demo.set({ "smooth marks": false });
  expect([...new Set((await demo.saved()).greens)].sort()).toEqual([0, 255]);
  await demo.set({ outlines: true, "crease angle": 75, "light on dark": true });
  expect((await demo.settings()).look).toMatchObject({
    outlineAngle: 75,
    outlineInvert: true,
    outlineColor: 0xff,
  });
});

test("sixteen shades that the materials draw are saved as sixteen greys", async () => {
  const demo = await visit();
  await demo.press("Still life");
  await demo.set({ preset: "plain", shades: 16, "drawn by": "the materials" });
  const levels = [...new Set((await demo.saved()).greens)];
  expect(levels.length).toBeGreaterThan(12);
  expect(levels.filter((level) => level % 17)).toEqual([]);
});

test("both sides of the comparison of marks have the clay", async () => {
  const demo = await visit();
  await demo.open(litSquare("lit.gltf", [0.1, 0, 0]));
  await demo.set({ preset: "plain", clay: 1, pattern: "dots", "marks lie on": "the surface" });
  const onSurface = await demo.shown();
  await demo.set({ "marks lie on": "the frame" });
  const onFrame = await demo.shown();
  await demo.press("Surface beside frame");
  expectFrame(await demo.shown(), (_, x, y) => (x < 200 ? onSurface : onFrame).at(x, y), 1);
});

test("a file that fails to open while a picture is being saved keeps its message beside the other", async () => {
  const demo = await visit();
  await demo.open(dim);
  await demo.set({ "Size to save": "A4" });
  await demo.page.locator("#save").evaluate((button) => {
    button.click();
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a"], "a.glb"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await demo.status.getByText("Saved").waitFor();
  expect(await demo.alert.textContent()).toMatch(/being saved/);
});

test("a saved file is named by its look", async () => {
  const demo = await visit();
  await demo.open(dim);
  const names = [];
  for (const controls of [{ preset: "manga" }, { preset: "sepia" }, { contrast: 0.3 }, { contrast: 0.4 }]) {
    await demo.set(controls);
    names.push((await demo.saved()).name);
  }
  expect(names.slice(0, 2)).toEqual(["dim (manga).png", "dim (sepia).png"]);
  expect(names[2]).toMatch(/^dim \(sepia, edited \w{4}\)\.png$/);
  expect(names[3]).not.toBe(names[2]);
});

test("a print is saved at its size, with progress, and shows what the screen shows", async () => {
  const demo = await visit({ viewport: { width: 726, height: 324 } });
  await demo.open(square("a.gltf"));
  await demo.setMode("Objects");
  await demo.set({ "Size to save": "A4" });
  const shown = await demo.shown();
  await demo.page.locator("#progress").evaluate((bar) => {
    window.fractions = new Set();
    new MutationObserver(() => window.fractions.add(bar.position)).observe(bar, { attributes: true });
  });
  const print = await demo.saved();
  expect([print.width, print.height, print.resolution]).toEqual([3508, 2480, 300]);
  expect(print.name).toMatch(/, A4\)\.png$/);
  expect(await demo.page.evaluate(() => [...window.fractions])).toEqual([-1, 0.25, 0.5, 0.75, 1]);
  const scale = print.height / shown.height;
  const isAlike = ([pixel, x, y]) =>
    Math.abs(print.at(...[x, y].map((at) => Math.floor(scale * (at + 0.5))))[0] - pixel[0]) <= 2;
  expect([...shown.pixels()].filter(isAlike).length / (shown.width * shown.height)).toBeGreaterThan(0.985);
  expectFrame(await demo.shown(), shown, 0);

  await demo.open(picture("tall.png", [[255, 0, 0]], 20, 200));
  const tall = await demo.saved();
  expect([tall.width, tall.height]).toEqual([351, 3508]);
  expectPixel(tall.at(), 76);
  await demo.setMode("Noir");
  await demo.set({ "drawn by": "postprocessing, with bloom" });
  expect(await demo.control("Size to save").isDisabled()).toBe(true);
  expect((await demo.saved()).height).toBe(200);
});
