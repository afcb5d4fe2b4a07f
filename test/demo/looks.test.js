import { expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { faded, grey } from "../support/reference.js";
import { findUmbrella, isColorful, picture, shareOf } from "./samples.js";
import { useDemo } from "./visit.js";

const visit = useDemo();
const colors = [
  [255, 0, 0],
  [0, 100, 200],
  [0, 255, 0],
];
const bars = picture("bars.png", colors);
const greys = (formula) => colors.map((color) => grey(color, formula));

test("the street opens in black and white, and each mode explains itself and draws its own picture", async () => {
  const demo = await visit();
  const noir = await demo.shown();
  expect(noir.colorfulness).toBe(0);
  expect(shareOf(noir, ([level]) => level < 16)).toBeGreaterThan(0.2);
  expect(shareOf(noir, ([level]) => level > 180)).toBeGreaterThan(0.02);

  const explanations = new Set([await demo.page.locator("#explanation").textContent()]);
  for (const [mode, least, most] of [
    ["Material", 0, 0],
    ["Objects", 0.6, 0.99],
    ["Spot colour", 0.005, 0.15],
  ]) {
    await demo.setMode(mode);
    const share = shareOf(await demo.shown(), isColorful);
    expect(share, mode).toBeGreaterThanOrEqual(least);
    expect(share, mode).toBeLessThanOrEqual(most);
    explanations.add(await demo.page.locator("#explanation").textContent());
  }
  expect(explanations.size).toBe(4);
});

test("a click turns an object to stone and back, or keeps it in colour, and a drag chooses nothing", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const before = await demo.shown();
  const [red, x, y] = findUmbrella(before);
  await demo.page.mouse.click(x, y);
  expectPixel((await demo.shown()).at(x, y), grey(red), 2);
  await demo.page.mouse.click(x, y);
  expectFrame(await demo.shown(), before, 0);

  await demo.setMode("Spot colour");
  expect(isColorful((await demo.shown()).at(x, y))).toBe(false);
  await demo.page.mouse.click(x, y);
  expect(isColorful((await demo.shown()).at(x, y))).toBe(true);

  await demo.page.mouse.down();
  await demo.page.mouse.move(x + 8, y);
  await demo.page.mouse.up();
  await demo.set({ object: "Umbrella" });
  expect(await demo.control("is in colour").isChecked()).toBe(true);
});

test("the controls reach the picture", async () => {
  const demo = await visit();
  await demo.open(bars);
  await demo.set({ preset: "plain" });
  expectColumns(await demo.saved(), greys("rec601"));
  await demo.set({ formula: "oklab", intensity: 0.5 });
  expectColumns(
    await demo.saved(),
    colors.map((color) => faded(color, "oklab", 0.5)),
  );
  await demo.set({ intensity: 1, formula: "custom", filter: "orange" });
  expectColumns(await demo.saved(), greys({ weights: [1 / 1.6, 0.6 / 1.6, 0], space: "linear" }));
  await demo.set({ film: "orthochromatic", filter: "blue" });
  await demo.set({ film: "infrared" });
  expect(await demo.alert.textContent()).toMatch(/infrared/);
  expect(await demo.control("film").inputValue()).toBe("orthochromatic");
  await demo.set({ preset: "infrared" });
  expect(await demo.control("filter").inputValue()).toBe("none");

  await demo.set({ preset: "plain", "keep a colour": true });
  expectColumns(await demo.saved(), [colors[0], ...greys("rec601").slice(1)]);

  await demo.setMode("Objects");
  await demo.set({ formula: "value" });
  expectColumns(await demo.saved(), [255, 200, 255]);
  await demo.press("No objects");
  expectColumns(await demo.saved(), colors);

  await demo.setMode("Material");
  await demo.set({
    "light direction x": 0,
    "light direction y": 0,
    "light power": 0.5,
    "ambient light": 0.25,
  });
  expectColumns(
    await demo.saved(),
    greys("average").map((level) => 0.75 * level),
  );
});

test("the adaptive formula parts two colours that Rec. 601 merges", async () => {
  const demo = await visit();
  await demo.open(
    picture("twins.png", [
      [32, 96, 255],
      [176, 64, 0],
    ]),
  );
  await demo.set({ preset: "plain", formula: "adaptive" });
  const [[left], [right]] = (await demo.saved()).columns(2);
  expect(Math.abs(left - right)).toBeGreaterThanOrEqual(30);
});

test("the postprocessing host adds a glow, and leaves the other modes as they were", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const objects = await demo.shown();
  await demo.setMode("Noir");
  await demo.set({ host: "postprocessing, with bloom" });
  expect((await demo.shown()).colorfulness).toBeLessThanOrEqual(1);
  await demo.setMode("Objects");
  expectFrame(await demo.shown(), objects, 0);

  await demo.setMode("Noir");
  await demo.open(
    picture("edge.png", [
      [255, 255, 255],
      [0, 0, 0],
    ]),
  );
  await demo.set({ preset: "plain" });
  expect((await demo.shown()).at(210)[0]).toBeGreaterThan(20);
  await demo.set({ host: "NoirRenderer" });
  expectPixel((await demo.shown()).at(210), 0);
});

test("the split follows a drag and the keys, and Save PNG saves what is shown", async () => {
  const demo = await visit();
  await demo.press("Compare with colour");
  expectFrame(await demo.saved(), await demo.shown(), 0);

  await demo.open(bars);
  await demo.set({ preset: "plain" });
  const { mouse } = demo.page;
  await mouse.move(200, 140);
  await mouse.down();
  await mouse.move(267, 140);
  await mouse.up();
  expectColumns(await demo.shown(), [colors[0], colors[1], greys()[2]]);
  await demo.page.getByRole("slider").press("Home");
  expectColumns(await demo.shown(), greys());
});

test("the sheet shows the view under each formula, and a tile chooses it", async () => {
  const demo = await visit();
  await demo.open(bars);
  await demo.set({ preset: "plain" });
  await demo.press("All formulas");
  const tiles = await demo.page
    .locator(".tile")
    .evaluateAll((elements) =>
      elements.map(({ textContent, firstChild: canvas }) => [
        textContent,
        [...canvas.getContext("2d").getImageData(canvas.width / 2, 10, 1, 1).data],
      ]),
    );
  expect(tiles.map(([name]) => name).join()).toBe(
    "colour,average,rec601,rec709,luminance,oklab,lightness,value,adaptive",
  );
  expectPixel(tiles[0][1], colors[1]);
  for (const [name, pixel] of tiles.slice(1, -1)) expectPixel(pixel, grey(colors[1], name));
  await demo.press("luminance");
  expectColumns(await demo.shown(), greys("luminance"));
});

test("the histogram peaks at the picture's grey, and the frame time shows", async () => {
  const demo = await visit();
  await demo.open(picture("flat.png", [[130, 130, 130]]));
  await demo.set({ preset: "plain" });
  await demo.settle();
  const peaks = await demo.page
    .locator("#histogram")
    .evaluate((path) =>
      [...Array(64).keys()].filter((bin) => path.isPointInFill(new DOMPoint(bin + 0.5, 0.5))),
    );
  expect(peaks).toEqual([32]);
  expect(await demo.page.locator("#frame-time").textContent()).toMatch(/^\d+\.\d ms/);
});
