import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/Project.js";
import { expectToShow } from "../support/pages.js";
import { isColorful, isRed, shareOf } from "./samples.js";
import { useDemo } from "./visit.js";

const visit = useDemo();
const folder = join(checkout, "examples");
const files = readdirSync(folder).filter((name) => /\.jsx?$/.test(name));

const isLitGrey = (pixel) => pixel[0] > 40 && !isColorful(pixel);
const isGreen = ([red, green, blue]) => green > red + 20 && green > blue + 20;
const isWarm = ([red, green, blue]) => red > green && green > blue && red - blue < 45 && red > 60;
const isGold = ([red, green, blue]) => red > green + 20 && green > blue + 30;

/** The least and the most of each picture that a kind of pixel may take up. */
const expected = {
  material: [
    [isRed, 0.005, 0.1],
    [isLitGrey, 0.03, 0.2],
  ],
  stone: [
    [isGreen, 0.3, 0.6],
    [isLitGrey, 0.015, 0.15],
  ],
  spread: [
    [isGreen, 0.02, 0.3],
    [isLitGrey, 0.6, 0.97],
  ],
  "fog-of-war": [
    [isColorful, 0.03, 0.5],
    [isLitGrey, 0.3, 0.97],
  ],
  inventory: [
    [isGreen, 0.003, 0.05],
    [isLitGrey, 0.02, 0.3],
  ],
  configurator: [
    [isRed, 0.005, 0.1],
    [isLitGrey, 0.8, 0.99],
  ],
  "death-screen": [
    [isWarm, 0.3, 0.9],
    [isGreen, 0, 0],
  ],
  postprocessing: [
    [isRed, 0, 0.1],
    [isColorful, 0.01, 0.08],
    [isLitGrey, 0.1, 0.9],
  ],
  webgpu: [
    [isColorful, 0, 0],
    [isLitGrey, 0.25, 0.7],
  ],
  vr: [
    [isGold, 0.02, 0.15],
    [isLitGrey, 0.1, 0.9],
  ],
};

test.each(files)("%s is short, and draws its idea", async (file) => {
  const [name] = file.split(".");
  expect(readFileSync(join(folder, file), "utf8").split("\n").length).toBeLessThanOrEqual(80);
  const options = { viewport: { width: 240, height: 150 }, waits: false, tolerated: /Clock.*deprecated/ };
  const { page } = await visit({ path: `examples/${name}.html`, ...options });
  expect(await page.getByRole("link", { name: "Source" }).getAttribute("href")).toBe(`./source.html#${file}`);
  await page.addStyleTag({ content: "#caption, #VRButton { visibility: hidden }" });
  await expectToShow(page, (frame) => {
    for (const [kind, least, most] of expected[name]) {
      expect(shareOf(frame, kind), kind.name).toBeGreaterThanOrEqual(least);
      expect(shareOf(frame, kind), kind.name).toBeLessThanOrEqual(most);
    }
  });
});

test("the index has a picture of each example, and leads to its source", async () => {
  const { page } = await visit({ path: "examples/", waits: false });
  const widths = await page
    .locator("img")
    .evaluateAll((pictures) => pictures.map(({ naturalWidth }) => naturalWidth));
  expect(widths).toEqual(files.map(() => 560));
  await page.locator("li", { hasText: "Turn to stone" }).getByText("Source").click();
  await expect
    .poll(() => page.locator("pre").textContent())
    .toBe(readFileSync(join(folder, "stone.js"), "utf8"));
});
