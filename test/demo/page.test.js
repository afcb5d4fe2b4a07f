import { expect, test } from "vitest";
import { expectFrame } from "../support/Frame.js";
import { findUmbrella, fixture, isColorful, shareOf } from "./samples.js";
import { useDemo, withoutWebGL } from "./visit.js";

const visit = useDemo();

test("at 375 px wide it fits, and works by touch", async () => {
  const demo = await visit({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  const { page } = demo;
  const widths = await page.evaluate(() =>
    [document.documentElement, document.querySelector("aside")].map((each) => each.scrollWidth),
  );
  expect(widths).toEqual([375, 375]);

  await page.getByRole("radio", { name: "Objects" }).tap();
  const before = await demo.shown();
  const [, x, y] = findUmbrella(before);
  await page.touchscreen.tap(x, y);
  expect(isColorful((await demo.shown()).at(x, y))).toBe(false);

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await demo.press("Compare with colour");
  await touch("touchStart", { x: 187, y: 140 });
  await touch("touchMove", { x: 150, y: 140 });
  await touch("touchEnd");
  expect(await page.locator("#split").getAttribute("aria-valuenow")).toBe("40");
});

test("the keyboard reaches every control, changes the mode and turns the camera", async () => {
  const demo = await visit();
  const { page } = demo;
  const before = await demo.shown();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  expect((await demo.shown()).worstError((_, x, y) => before.at(x, y)).error).toBeGreaterThan(100);

  await page.getByText("Basics").press("Enter");
  await demo.control("exposure").focus();
  expect(await demo.control("exposure").evaluate((input) => getComputedStyle(input).outline)).toBe(
    "rgb(229, 40, 46) solid 2px",
  );
  await page.getByText("Paper size").press("Enter");
  await page.locator("#view").focus();

  const reached = [];
  for (let i = 0; i < 80; i++) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement.id || document.activeElement.type));
  }
  const wanted = [
    "split",
    "file",
    "mode-noir",
    "compare",
    "formulas",
    "select-one",
    "checkbox",
    "range",
    "copy-code",
    "print-size",
    "save",
  ];
  expect(reached).toEqual(expect.arrayContaining(wanted));

  await page.getByRole("radio", { name: "Noir" }).press("ArrowRight");
  await demo.press("No objects");
  expect(shareOf(await demo.shown(), isColorful)).toBe(0);
  await demo.control("is in colour").press("Space");
  expect(shareOf(await demo.shown(), isColorful)).toBeGreaterThan(0.005);
});

test("with reduced motion even the grain stands still, and otherwise the page animates", async () => {
  const demo = await visit();
  const before = await demo.shown();
  await demo.set({ contrast: 0 });
  await demo.set({ preset: "noir" });
  expectFrame(await demo.shown(), before, 0);

  const moving = await visit({ reducedMotion: "no-preference" });
  expect((await moving.shown()).worstError((_, x, y) => before.at(x, y)).error).toBeGreaterThan(10);
});

test("it recovers from a lost context, on the street and on a model", async () => {
  // When an object from before the loss is disposed, three deletes its dead buffers too.
  const demo = await visit({ tolerated: /CONTEXT_LOST|delete\w*: object does not belong/ });
  for (const model of [undefined, fixture("ktx2.glb")]) {
    if (model) await demo.open(model);
    const before = await demo.shown();
    await demo.page.locator("#view").evaluate((canvas) => {
      window.switch = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      window.switch.loseContext();
    });
    await demo.status.getByText("GPU was reset").waitFor();
    await demo.press("Save PNG");
    await demo.alert.getByText("could not be saved: the GPU was reset").waitFor();
    await demo.page.getByLabel("Open files").setInputFiles(fixture("turned.jpg"));
    await demo.alert.getByText("could not be opened: the GPU was reset").waitFor();
    await demo.page.evaluate(() => window.switch.restoreContext());
    await demo.page.getByText("GPU was reset").waitFor({ state: "detached" });
    expectFrame(await demo.shown(), before, 1);
  }
});

test("it explains itself where WebGL 2 is missing", async () => {
  const demo = await visit({ before: withoutWebGL });
  await demo.alert.getByText("needs WebGL 2").waitFor();
  expect(await demo.page.getByRole("button").count()).toBe(0);
});
