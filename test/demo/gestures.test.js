import { expect, test } from "vitest";
import { expectColumns } from "../support/Frame.js";
import { file, picture, shareOf } from "./samples.js";
import { linkTo, useDemo } from "./visit.js";

const visit = useDemo();
const red = picture("red.png", [[255, 0, 0]]);
const phone = (width, height) => visit({ viewport: { width, height }, hasTouch: true, isMobile: true });
const scrollOf = ({ page }) => page.locator("#scroller").evaluate(({ scrollTop }) => scrollTop);

const distanceOf = ({ camera, target }) => Math.hypot(...camera.map((value, i) => value - target[i]));

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a drag stops the camera at the road and before the houses, and a button resets the view", async () => {
  const demo = await visit();
  const { mouse } = demo.page;
  const home = (await demo.settings()).street;
  for (const [x, y] of [
    [200, 100],
    [340, 140],
  ]) {
    await mouse.move(200, 140);
    await mouse.down();
    await mouse.move(x, y);
    await mouse.up();
    const { camera } = (await demo.settings()).street;
    expect([camera[1] >= 0.3, camera[2] >= 1.6]).toEqual([true, true]);
    expect(distanceOf((await demo.settings()).street)).toBeCloseTo(distanceOf(home), 3);
    expect(shareOf(await demo.shown(), ([level]) => level > 40)).toBeGreaterThan(0.03);
  }
  await demo.press("Reset view");
  expect((await demo.settings()).street).toEqual(home);
});

test("the wheel over a slider scrolls the panel; a drag is one step to undo; messages leave", async () => {
  const demo = await visit();
  const { mouse, keyboard } = demo.page;
  await demo.open(red);
  await demo.set({ preset: "plain" });
  await demo.page.getByText("Basics").click();
  const { x, y } = await middleOf(demo.control("exposure slider"));
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 20, y, { steps: 3 });
  await mouse.up();
  const exposure = await demo.control("exposure").inputValue();
  expect(Number(exposure)).toBeGreaterThan(0.5);

  const before = await scrollOf(demo);
  await mouse.wheel(0, 100);
  await expect.poll(() => scrollOf(demo)).toBeGreaterThan(before);
  expect(await demo.control("exposure").inputValue()).toBe(exposure);

  await keyboard.press("Control+z");
  expectColumns(await demo.shown(), [76]);
  await demo.press("Redo");
  expect(await demo.control("exposure").inputValue()).toBe(exposure);
  await demo.press("Reset look");
  expect(await demo.page.locator("#looks [aria-pressed=true]").textContent()).toBe("noir");
  await demo.press("Undo");
  expect(await demo.control("exposure").inputValue()).toBe(exposure);

  for (const goOn of [() => demo.press("Dismiss"), () => demo.set({ contrast: 0.1 })]) {
    await demo.open(file("notes.txt", "text"));
    expect(await demo.alert.textContent()).not.toBe("");
    await goOn();
    expect(await demo.alert.textContent()).toBe("");
  }
});

test("the shades slider is steady over 1, a preset keeps the grain frozen, and a button at its limit is disabled", async () => {
  const demo = await visit();
  const { mouse } = demo.page;
  await demo.open(red);
  await demo.set({ shades: 1 });
  expect(await demo.control("shades").inputValue()).toBe("2");
  await demo.set({ shades: 0 });
  const slider = demo.control("shades slider");
  const { y } = await middleOf(slider);
  const { x, width } = await slider.boundingBox();
  // The thumb is 16 pixels wide.
  const overOne = x + 8 + (width - 16) / 32;
  await mouse.move(x + 8, y);
  await mouse.down();
  for (const wobble of [0, 1, 0, 1]) {
    await mouse.move(overOne + wobble, y + wobble);
    expect(await demo.control("shades").inputValue()).toBe("2");
  }
  await mouse.up();
  await slider.press("ArrowLeft");
  expect(await demo.control("shades").inputValue()).toBe("0");

  await demo.set({ "freeze grain": true, preset: "sepia", "keep a colour": true });
  expect(await demo.control("freeze grain").isChecked()).toBe(true);
  const disabled = () => demo.page.locator("#panel button:disabled").allTextContents();
  expect(await disabled()).toEqual(["Keep one fewer"]);
  for (let i = 0; i < 4; i++) await demo.press("Keep another");
  expect(await disabled()).toEqual(["Keep another"]);
});

test("an arrow key takes shades to 0, a slider reaches its value, and the hue mixer opens when it is chosen", async () => {
  const demo = await visit({ fragment: linkTo({ mode: "noir", look: { gamma: 4.7 } }) });
  await demo.open(red);
  await demo.set({ shades: 3 });
  for (const expected of ["2", "0"]) {
    await demo.control("shades").press("ArrowDown");
    expect(await demo.control("shades").inputValue()).toBe(expected);
  }
  expect(await demo.control("gamma slider").inputValue()).toBe("4.7");
  await demo.set({ formula: "hue mixer" });
  expect(await demo.control("magenta slider").isVisible()).toBe(true);
});

test("keys and clicks act only where they are meant", async () => {
  const demo = await visit({ viewport: { width: 730, height: 240 } });
  const { keyboard, mouse } = demo.page;
  await demo.open(red);
  await demo.set({ contrast: 0.1, vignette: 0.2 });
  await demo.press("Undo");
  const contrast = demo.control("contrast");
  await contrast.selectText();
  await keyboard.type("0.9");
  await keyboard.press("Control+z");
  await keyboard.press("Tab");
  expect(await contrast.inputValue()).toBe("0.1");
  await demo.press("Redo");
  expect(await demo.control("vignette").inputValue()).toBe("0.2");

  await contrast.press("ArrowDown");
  expect((await demo.settings()).look.contrast).toBe(0.09);
  await demo.press("Copy code");
  await demo.page.locator("#code").waitFor();
  await keyboard.press("Control+z");
  await keyboard.press("Escape");
  expect(await contrast.inputValue()).toBe("0.09");

  await demo.setMode("Objects");
  const { x, y, height } = await demo.page.locator("#view").boundingBox();
  await mouse.click(x + 2, y + height / 2);
  expectColumns(await demo.shown(), [[255, 0, 0]]);
});

test.each([
  [375, 667],
  [667, 375],
])("on a phone of %i by %i, all that matters is in view, and a swipe scrolls", async (width, height) => {
  const demo = await phone(width, height);
  const { page } = demo;
  await demo.open(red);
  const isUncovered = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  for (const part of ["#view", "#copy-code", "#copy-link", "#save", "#reset-view", "#looks button"]) {
    expect(await page.locator(part).first().evaluate(isUncovered), part).toBe(true);
  }

  expect(await page.getByRole("slider").count()).toBe(1);
  const tops = await page
    .locator("#scroller > :visible")
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().top));
  expect(tops, "the order of the page is the eye's").toEqual(tops.toSorted((a, b) => a - b));
  await page.getByText("Basics").click();

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const { x, y } = await middleOf(demo.control("exposure slider"));
  const exposure = async () => Number(await demo.control("exposure").inputValue());
  // The thumb is in the middle of the track.
  await touch("touchStart", { x, y });
  for (const shift of [10, 20, 30]) await touch("touchMove", { x: x + shift, y });
  await touch("touchEnd");
  await expect.poll(exposure).toBeGreaterThan(1);
  const dragged = await exposure();

  await page.touchscreen.tap(x - 40, y);
  // On the label, on the track, and across the thumb.
  const thumb = x + 30;
  for (const startX of [x - 130, x - 40, thumb - 12, thumb, thumb + 12]) {
    const middle = await middleOf(demo.control("exposure slider"));
    const scrolled = await scrollOf(demo);
    await touch("touchStart", { x: startX, y: middle.y });
    for (const rise of [1, 2, 20, 40, 50])
      await touch("touchMove", { x: startX + 4 * (rise % 3), y: middle.y - rise });
    await page.waitForTimeout(150);
    await touch("touchEnd");
    await expect.poll(() => scrollOf(demo)).toBeGreaterThan(scrolled + 10);
    expect(await exposure(), `from ${startX - x}`).toBe(dragged);
  }
  await demo.press("Undo");
  expect(await exposure()).toBe(0);

  await page.getByText("Grain and wear").click();
  await page.getByText("freeze grain").tap();
  await expect.poll(() => demo.control("freeze grain").isChecked()).toBe(true);
});

test("in a narrow window, no button or meter covers the picture or another", async () => {
  const demo = await visit();
  await demo.open(red);
  await demo.set({ pattern: "dots" });
  for (const width of [340, 375, 721, 800, 920]) {
    await demo.page.setViewportSize({ width, height: 600 });
    const [stage, ...tools] = await demo.page
      .locator("#stage, #toolbar > *")
      .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
    expect(tools.length).toBe(4);
    for (const [i, { top, right }] of tools.entries()) {
      expect(top, `at ${width}`).toBeGreaterThanOrEqual(stage.bottom);
      expect(right, `at ${width}`).toBeLessThanOrEqual(tools[i + 1]?.left ?? stage.right);
    }
  }
});

test("the benchmark waits for Run, checks its form first, and can be stopped", async () => {
  const { page, status } = await visit({ path: "bench/?utm_source=x" });
  const run = async (sizes, parts) => {
    await page.getByLabel("Sizes").fill(sizes);
    await page.getByLabel("Parts").fill(parts);
    await page.getByRole("button", { name: "Run" }).click({ noWaitAfter: true });
  };
  expect(await status.textContent()).toBe("");
  await run("64x36", "webgl");
  await status.getByText("at least 320x180").waitFor();
  await run("320x180", "webgl, speed");
  await status.getByText('"speed" is not one of').waitFor();
  await run("320x180", "webgpu");
  await page.locator("pre").getByText("WebGPURenderer is not measured").waitFor();
  await run("320 x 180", "webgpu, cpu");
  await status.getByText("Measuring cpu").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.waitForURL(/sizes=/);
  expect([await status.textContent(), await page.getByLabel("Parts").inputValue()]).toEqual([
    "",
    "webgpu, cpu",
  ]);
});
