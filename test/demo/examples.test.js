import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/Project.js";
import { animateFor, expectToShow } from "../support/pages.js";
import { isColorful, isRed, shareOf } from "./samples.js";
import { download, downloadFile, useDemo, withoutWebGL } from "./visit.js";

const visit = useDemo();
const folder = join(checkout, "examples");
const files = readdirSync(folder).filter((name) => /\.jsx?$/.test(name));

const isLitGrey = (pixel) => pixel[0] > 40 && !isColorful(pixel);
const isGreen = ([red, green, blue]) => green > red + 20 && green > blue + 20;
const isWarm = ([red, green, blue]) => red > green && green > blue && red - blue < 45 && red > 60;
const isGold = ([red, green, blue]) => red > green + 20 && green > blue + 30;
const isNavy = ([red, , blue]) => red < 40 && blue > red + 40;
const isInk = (pixel) => Math.max(...pixel.slice(0, 3)) < 60;
const isPaper = (pixel) => Math.min(...pixel.slice(0, 3)) > 200;

/** The least and the most of each picture that a kind of pixel may take up. */
const expected = {
  "x-ray": [
    [isGold, 0.005, 0.05],
    [isPaper, 0.8, 0.98],
  ],
  detective: [
    [isGold, 0.002, 0.04],
    [isNavy, 0.03, 0.5],
  ],
  "assembly-step": [
    [isColorful, 0, 0],
    [(pixel) => pixel[0] < 245, 0.005, 0.1],
  ],
  statue: [
    [isInk, 0.005, 0.1],
    [isPaper, 0.75, 0.95],
  ],
  "line-drawing": [
    [isPaper, 0.7, 0.95],
    [(pixel) => !isPaper(pixel), 0.05, 0.3],
  ],
  poster: [
    [isGold, 0.05, 0.4],
    [isNavy, 0.5, 0.9],
  ],
  engraving: [
    [isInk, 0.002, 0.2],
    [isPaper, 0.5, 0.95],
  ],
  "one-bit": [
    [isInk, 0.3, 0.8],
    [isPaper, 0.2, 0.7],
    [(pixel) => !isInk(pixel) && !isPaper(pixel), 0, 0],
  ],
  "red-coat": [
    [isRed, 0.003, 0.05],
    [isColorful, 0.003, 0.06],
  ],
  "car-paint": [
    [isGreen, 0, 0.002],
    [isLitGrey, 0.05, 0.4],
  ],
  "react-webgpu": [
    [isRed, 0.01, 0.15],
    [isInk, 0.002, 0.2],
  ],
  material: [
    [isRed, 0.005, 0.1],
    [isLitGrey, 0.03, 0.2],
  ],
  stone: [
    [isGreen, 0.1, 0.4],
    [isLitGrey, 0.015, 0.15],
  ],
  spread: [
    [isGreen, 0.02, 0.3],
    [isLitGrey, 0.6, 0.97],
  ],
  "fog-of-war": [
    [isColorful, 0.01, 0.2],
    [isLitGrey, 0.05, 0.6],
    [isInk, 0.3, 0.95],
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
  const options = { viewport: { width: 240, height: 150 }, tolerated: /Clock.*deprecated|PCFSoftShadowMap/ };
  const { page } = await visit({ path: `examples/${name}.html`, ...options });
  expect(await page.getByRole("link", { name: "Source" }).getAttribute("href")).toBe(`./source.html#${file}`);
  await page.addStyleTag({ content: "#caption, #VRButton { visibility: hidden }" });
  if (name === "death-screen") {
    await animateFor(page, 2);
    await expectToShow(page, (frame) => expect(shareOf(frame, isGreen)).toBeGreaterThan(0.2));
    await page.mouse.click(120, 140);
  }
  await expectToShow(page, (frame) => {
    for (const [kind, least, most] of expected[name]) {
      expect(shareOf(frame, kind), kind.name).toBeGreaterThanOrEqual(least);
      expect(shareOf(frame, kind), kind.name).toBeLessThanOrEqual(most);
    }
  });
});

test("the index has a picture of each example, and leads to its source", async () => {
  const { page } = await visit({ path: "examples" });
  const widths = await page
    .locator("img")
    .evaluateAll((pictures) => pictures.map(({ naturalWidth }) => naturalWidth));
  expect(widths).toEqual(files.map(() => 1120));
  await page.locator("li", { hasText: "Turn to stone" }).getByText("Source").click();
  await expect
    .poll(() => page.locator("pre").textContent())
    .toBe(readFileSync(join(folder, "stone.js"), "utf8"));
  await page.evaluate(() => location.assign("#vr.js"));
  await page.getByRole("heading", { name: "vr.js" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "stone.js" }).waitFor();
});

test.each(["material", "postprocessing", "configurator", "react-webgpu"])(
  "%s fits a phone that is turned upright, as if it had been opened upright",
  async (name) => {
    const phone = {
      path: `examples/${name}.html`,
      isMobile: true,
      tolerated: /Clock.*deprecated|PCFSoftShadowMap/,
    };
    const upright = { width: 200, height: 360 };
    const { page } = await visit({ ...phone, viewport: { width: 360, height: 200 } });
    const canvas = page.locator("canvas");
    await expect.poll(async () => (await canvas.boundingBox()).width).toBe(360);
    await page.setViewportSize(upright);
    await expect.poll(() => canvas.boundingBox()).toEqual({ x: 0, y: 0, ...upright });
    expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
    if (name !== "configurator") return;
    await page.addStyleTag({ content: "#caption { visibility: hidden }" });
    await expectToShow(page, (frame) => {
      const columns = [...frame.pixels()].filter(([[, green]]) => green < 170).map(([, x]) => x);
      expect([Math.min(...columns) > 2, Math.max(...columns) < 197, new Set(columns).size > 120]).toEqual([
        true,
        true,
        true,
      ]);
    });
  },
);

test("the poster saves itself at A3", async () => {
  const { page } = await visit({ path: "examples/poster.html", viewport: { width: 240, height: 150 } });
  await page.locator("canvas").waitFor();
  const poster = await download(page);
  expect([poster.width, poster.height]).toEqual([4961, 3508]);
  expect(poster.resolution).toBe(300);
  expect(poster.at(10, 10)).toEqual([0x14, 0x23, 0x4b, 255]);
  expect(poster.columns(200).filter(isGold).length).toBeGreaterThan(40);
});

test("the assembly step saves an SVG with the new part solid and the rest faint", async () => {
  const { page } = await visit({
    path: "examples/assembly-step.html",
    viewport: { width: 400, height: 200 },
  });
  await page.locator("canvas").waitFor();
  await page.getByRole("button", { name: "Next step" }).click();
  const { name, bytes } = await downloadFile(page, "Save SVG");
  expect([name, `${bytes}`]).toEqual([
    "step-1.svg",
    expect.stringMatching(/id="ghosts"[^>]*>\n<\/g>.*id="silhouettes"[^>]*>\n<path/s),
  ]);
  await page.getByRole("button", { name: "Next step" }).click();
  expect(`${(await downloadFile(page, "Save SVG")).bytes}`).toMatch(/id="ghosts"[^>]*>\n<path/);
});

test("on a phone an example shows all of its subject, and without WebGL it says so", async () => {
  const options = { path: "examples/material.html", viewport: { width: 375, height: 667 } };
  const { page } = await visit(options);
  await expectToShow(page, (frame) => {
    const columns = [...frame.pixels()].filter(([[red], , y]) => red > 60 && y > 200).map(([, x]) => x);
    expect([Math.min(...columns) > 2, Math.max(...columns) < 372, columns.length > 5000]).toEqual([
      true,
      true,
      true,
    ]);
  });
  const exceptions = [];
  const blank = await visit({ ...options, before: withoutWebGL, tolerated: /WebGL/, exceptions });
  await blank.alert.getByText("needs WebGL 2").waitFor();
  // An example is kept short, and so does not catch what three's constructor throws.
  expect(exceptions).toEqual([expect.stringContaining("Error creating WebGL context")]);
});
