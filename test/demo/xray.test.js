import { expect, test } from "vitest";
import { expectFrame } from "../support/Frame.js";
import { file, isColorful, shareOf } from "./samples.js";
import { linkTo, useDemo } from "./visit.js";

const visit = useDemo();

/** Three squares in a row, away from the camera. */
const layers = file(
  "layers.obj",
  ["front", "middle", "back"]
    .map(
      (name, i) =>
        `o ${name}\n${["-1 -1", "1 -1", "1 1", "-1 1"].map((xy) => `v ${xy} ${-0.2 * i}\n`).join("")}f -4 -3 -2 -1\n`,
    )
    .join(""),
);

test("repeated clicks, or Enter, reach each part of a visitor's model in turn", async () => {
  const demo = await visit();
  await demo.open(layers);
  await demo.setMode("X-ray");
  const view = demo.page.locator("#view");
  const chosen = async () => [
    await demo.control("object").inputValue(),
    await demo.control("is solid").isChecked(),
  ];
  await demo.settle();
  for (const name of ["1. front", "2. middle"]) {
    await view.click();
    expect(await chosen()).toEqual([name, true]);
  }
  await view.press("Enter");
  expect(await chosen()).toEqual(["3. back", true]);
  await view.press("Enter");
  expect(await chosen()).toEqual(["3. back", false]);
});

test("the gearbox shows its gears in colour through a ghost, and a link restores them", async () => {
  const demo = await visit({ fragment: linkTo({ mode: "xray", subject: "gearbox" }) });
  const gears = shareOf(await demo.shown(), isColorful);
  expect(gears).toBeGreaterThan(0.04);
  await demo.press("No objects");
  expect(shareOf(await demo.shown(), isColorful)).toBe(0);
  await demo.set({ object: "Second wheel", "is solid": true, opacity: 0.1 });
  const shown = await demo.shown();
  expect(shareOf(shown, isColorful) / gears).toBeCloseTo(0.5, 0);
  const restored = await visit({ fragment: new URL(await demo.link()).hash });
  expectFrame(await restored.shown(), shown, 1);
});
