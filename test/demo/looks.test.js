import { expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { faded, grey } from "../support/reference.js";
import { findUmbrella, isColorful, picture, shareOf, square } from "./samples.js";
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
    ["Spread", 0.03, 0.5],
    ["Spot colour", 0.005, 0.15],
  ]) {
    await demo.setMode(mode);
    const share = shareOf(await demo.shown(), isColorful);
    expect(share, mode).toBeGreaterThanOrEqual(least);
    expect(share, mode).toBeLessThanOrEqual(most);
    explanations.add(await demo.page.locator("#explanation").textContent());
  }
  expect(explanations.size).toBe(5);
});

test("a click turns an object to stone and back, or keeps it in colour, and a drag chooses nothing", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  await demo.set({ clay: 0 });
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
  expect(await demo.control("object").inputValue()).toBe("Umbrella");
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
  await demo.set({ intensity: 1, filter: "orange" });
  expectColumns(await demo.saved(), greys({ weights: [1 / 1.6, 0.6 / 1.6, 0], space: "linear" }));
  await demo.set({ preset: "silent" });
  expect(await demo.control("filter").inputValue()).toBe("none");
  await demo.set({ preset: "plain", red: 0.8, lift: 0.2 });
  expectColumns(await demo.saved(), [214, 116, 171]);

  await demo.set({ preset: "plain", "keep a colour": true });
  expectColumns(await demo.saved(), [colors[0], ...greys("rec601").slice(1)]);
  await demo.set({ "kept colour": "#00ff00" });
  await demo.press("Keep another");
  await demo.set({ "kept colour 2": "#ff0000", "keep a colour": false });
  expectColumns(await demo.saved(), greys("rec601"));
  await demo.set({ "keep a colour": true });
  expectColumns(await demo.saved(), colors.with(1, greys("rec601")[1]));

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
  await demo.set({ "scene's lights": true });
  expectColumns(await demo.saved(), greys("average"));
});

/** Runs in the page. Each frame seems to take two seconds. */
function slowFrames() {
  const [request, now] = [window.requestAnimationFrame, performance.now.bind(performance)];
  let delay = 0;
  performance.now = () => now() + delay;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      delay += 2000;
      callback(time + delay);
    });
}

test("the adaptive formula parts two colours that Rec. 601 merges, however slow the frames are", async () => {
  const demo = await visit();
  await demo.open(bars);
  await demo.page.evaluate(slowFrames);
  await demo.open(
    picture("twins.png", [
      [32, 96, 255],
      [176, 64, 0],
    ]),
  );
  await demo.set({ preset: "plain", formula: "adaptive" });
  const [[left], [right]] = (await demo.shown()).columns(2);
  expect(Math.abs(left - right)).toBeGreaterThanOrEqual(30);
});

test("the postprocessing route adds a glow, and leaves the other modes as they were", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const objects = await demo.shown();
  await demo.setMode("Noir");
  await demo.set({ "drawn by": "postprocessing, with bloom" });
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
  await demo.set({ "drawn by": "NoirRenderer" });
  expectPixel((await demo.shown()).at(210), 0);
});

test("the split follows a drag and the keys, and Save PNG saves what is shown without it", async () => {
  const demo = await visit();
  await demo.open(square("a.gltf"));
  const whole = await demo.shown();
  await demo.press("Compare with colour");
  expectFrame(await demo.saved(), whole, 0);

  await demo.open(bars);
  await demo.set({ preset: "plain" });
  const { mouse } = demo.page;
  await mouse.move(200, 140);
  await mouse.down();
  await mouse.move(267, 140);
  await mouse.up();
  expectColumns(await demo.shown(), [colors[0], colors[1], greys()[2]]);
  await demo.page.locator("#split").press("Home");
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
    "colour,average,rec601,rec709,luminance,oklab,lightness,value,adaptive, to this view",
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

test("a filter stays through a change of film, and a pair that passes no light is not offered", async () => {
  const demo = await visit();
  await demo.open(bars);
  await demo.set({ film: "orthochromatic", filter: "red" });
  expect(await demo.control("film").locator("option:disabled").allTextContents()).toEqual([
    "infrared (no light would reach the film)",
  ]);
  await demo.set({ filter: "orange" });
  await demo.press("Undo");
  await demo.setMode("Objects");
  await demo.set({ film: "orthochromatic", filter: "orange" });
  await demo.setMode("Noir");
  expect(await demo.control("filter").inputValue()).toBe("red");
  await demo.set({ film: "panchromatic" });
  expect(await demo.control("filter").inputValue()).toBe("red");
  await demo.set({ filter: "none", film: "infrared" });
  expect(await demo.control("filter").locator("option:disabled").count()).toBe(2);
});

test("weights and the hue mixer start from the picture on screen", async () => {
  const demo = await visit();
  await demo.open(
    picture("dull.png", [
      [150, 90, 70],
      [70, 130, 90],
      [80, 100, 170],
    ]),
  );
  for (const start of [{ formula: "average" }, { formula: "adaptive" }, { film: "infrared" }]) {
    for (const formula of "film" in start ? ["hue mixer"] : ["custom", "hue mixer"]) {
      await demo.set({ preset: "plain", ...start });
      const before = await demo.saved();
      await demo.set({ formula });
      expectFrame(await demo.saved(), before, 3, `${formula} after ${Object.values(start)}`);
    }
  }
});

test("the adaptive tile gives its own picture, and shows its weights; Auto fits the hues", async () => {
  const demo = await visit({ viewport: { width: 730, height: 500 } });
  const twins = [
    [32, 96, 255],
    [176, 64, 0],
  ];
  await demo.open(picture("twins.png", twins));
  await demo.set({ preset: "plain" });
  await demo.press("All formulas");
  const tile = await demo.page
    .locator(".tile canvas")
    .last()
    .evaluate((canvas) => canvas.getContext("2d").getImageData(4, 4, 1, 1).data[0]);
  await demo.press("adaptive, to this view");
  const weights = await Promise.all(
    ["red", "green", "blue"].map(async (name) => Number(await demo.control(`${name} weight`).inputValue())),
  );
  expectColumns(await demo.saved(), [tile, grey(twins[1], { weights })]);
  expect(Math.abs(tile - grey(twins[1], { weights }))).toBeGreaterThan(30);

  await demo.set({ preset: "plain", red: 0.3 });
  await demo.press("Auto");
  const [[left], [right]] = (await demo.saved()).columns(2);
  expect(Math.abs(left - right)).toBeGreaterThan(30);
  expect(await demo.control("formula").inputValue()).toBe("hue mixer");
});

test("the thumbnails show the view under each look, and the controls show what a mode uses", async () => {
  const demo = await visit();
  await demo.open(bars);
  const leftOf = (name) =>
    demo.page
      .getByRole("button", { name, exact: true })
      .locator("canvas")
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(20, canvas.height / 2, 1, 1).data]);
  expectPixel(await leftOf("plain"), 76);
  expectPixel(await leftOf("comic"), colors[0]);
  const marked = () => demo.page.locator("#looks [aria-pressed=true]:visible").allTextContents();
  await demo.set({ preset: "redOnly" });
  expect(await marked()).toEqual(["redOnly"]);

  await demo.setMode("Spot colour");
  expect(await marked()).toEqual(["noir"]);
  await demo.setMode("Noir");
  await demo.set({ formula: "adaptive" });
  expect(await marked()).toEqual([]);
  await demo.setMode("Spot colour");
  expect(await demo.control("formula").inputValue()).toBe("rec601");
});

test("the three routes draw the same look", async () => {
  const demo = await visit();
  await demo.open(
    picture("dim.png", [
      [200, 40, 40],
      [0, 100, 200],
    ]),
  );
  await demo.set({ preset: "sepia", grain: 0 });
  const expected = await demo.saved();
  for (const route of ["postprocessing, with bloom", "the materials"]) {
    await demo.set({ "drawn by": route });
    expectFrame(await demo.saved(), expected, 2, route);
  }
});

test("a dither is saved exactly, and marks on the surface show beside those on the frame", async () => {
  const demo = await visit({ deviceScaleFactor: 1.5 });
  await demo.open(square("a.gltf"));
  await demo.set({ preset: "plain", pattern: "noise", shades: 4 });
  const dither = await demo.saved();
  expect([dither.width, dither.height]).toEqual([600, 420]);
  expect([...new Set(dither.greens)].filter((level) => level % 85)).toEqual([]);

  await demo.set({ preset: "engraving", "drawn by": "the materials" });
  const onSurface = await demo.saved();
  await demo.set({ "drawn by": "NoirRenderer" });
  const onFrame = await demo.saved();
  expect(onFrame.worstError((_, x, y) => onSurface.at(x, y)).error).toBeGreaterThan(100);
  await demo.press("Surface beside frame");
  expectFrame(await demo.shown(), (_, x, y) => (x < 300 ? onSurface : onFrame).at(x, y), 1);
});

test("a kept object gets the rest of the look on each route, and one material goes grey alone", async () => {
  const demo = await visit();
  await demo.setMode("Objects");
  const [red, x, y] = findUmbrella(await demo.shown());
  await demo.press("No objects");
  const colour = await demo.shown();
  await demo.set({ "one material": "Taxi paint" });
  const painted = await demo.shown();
  expectPixel(painted.at(x, y), red);
  expect(shareOf(colour, isColorful) - shareOf(painted, isColorful)).toBeGreaterThan(0.003);

  await demo.open(bars);
  await demo.setMode("Spot colour");
  await demo.press("All objects");
  await demo.set({ preset: "plain", lift: 0.2 });
  for (const route of ["NoirRenderer", "the materials"]) {
    await demo.set({ "drawn by": route });
    expectColumns(
      await demo.saved(),
      // A kept colour keeps its hue, and its largest channel is lifted.
      colors.map((color) => color.map((level) => level * (51 / Math.max(...color) + 0.8))),
      2,
    );
  }
});

test("colour spreads from a click, on the visitor's own file too", async () => {
  const demo = await visit();
  await demo.open(bars);
  await demo.setMode("Spread");
  expectColumns(await demo.shown(), [greys()[0], colors[1], greys()[2]]);
  await demo.press("All grey");
  await demo.page.mouse.click(66, 140);
  expectColumns(await demo.shown(), [colors[0], ...greys().slice(1)]);
});

test("with motion allowed, stone rises from the ground and a new look blends in", async () => {
  const demo = await visit();
  await demo.open(picture("red.png", [colors[0]]));
  await demo.set({ preset: "plain" });
  await demo.setMode("Objects");
  await demo.press("No objects");
  await demo.settle();
  await demo.set({ animate: true });
  // Each frame's top and bottom pixel, read just after the page has drawn it. Time runs at 60 ms a frame.
  const watch = () =>
    demo.page.evaluate(() => {
      window.seen = new Set();
      if (window.isWatching) return;
      window.isWatching = true;
      const brush = new OffscreenCanvas(1, 8).getContext("2d", { willReadFrequently: true });
      const request = window.requestAnimationFrame;
      let time = performance.now();
      window.requestAnimationFrame = (callback) =>
        request(() => {
          time += 60;
          callback(time);
          const view = document.querySelector("#view");
          if (view.ariaBusy !== "true") return;
          brush.drawImage(view, 0, 0, 1, 8);
          const { data } = brush.getImageData(0, 0, 1, 8);
          window.seen.add(`${data[1]} ${data[29]}`);
        });
    });
  const seen = () => demo.page.evaluate(() => [...window.seen]);

  await watch();
  await demo.page.mouse.click(200, 100);
  await demo.settle();
  expect(await seen()).toContain("0 76");
  expect((await seen()).at(-1)).toBe("76 76");

  await demo.setMode("Noir");
  await demo.settle();
  await watch();
  await demo.set({ preset: "comic" });
  await demo.settle();
  expect((await seen()).length).toBeGreaterThan(4);
});
