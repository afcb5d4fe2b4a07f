import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { checkout, Project } from "../support/Project.js";
import { expectToShow, openModule, useBrowser } from "../support/pages.js";
import { grey } from "../support/reference.js";
import { isRed, picture, shareOf } from "./samples.js";
import { download, useDemo } from "./visit.js";

const open = useBrowser();
const visit = useDemo(open);
const project = new Project();
beforeAll(() => void project.installTarball("three", "postprocessing", "changedpi"));
afterAll(() => project.remove());

/** The snippet's own scene is a red knot before this colour. */
const backdrop = [0x40, 0x80, 0xc0];

async function copiedCode(demo) {
  await demo.press("Copy code");
  await demo.page.getByText("Copied to the clipboard").waitFor();
  const code = await demo.page.evaluate(() => navigator.clipboard.readText());
  await demo.press("Close");
  return code;
}

/** Sets the demo up on a picture of the snippet's backdrop, and runs the code that it copies. */
async function paste(mode, controls) {
  const demo = await visit({ viewport: { width: 730, height: 400 } });
  await demo.open(picture("backdrop.png", [backdrop], 96, 96));
  await demo.setMode(mode);
  if (mode === "Spot colour") await demo.press("No objects");
  await demo.set(controls);
  const look = await demo.saved();
  const code = await copiedCode(demo);
  expect(code).toMatch(/^\/\/ npm install three.* git/m);
  expect(code.includes("three@0.187 postprocessing")).toBe(code.includes('from "postprocessing"'));
  project.write("pasted.js", code);
  return { look, page: await openModule(open, project, "pasted.js") };
}

test.each([
  ["Noir", "NoirRenderer"],
  ["Noir", "postprocessing, with bloom"],
  ["Noir", "the materials"],
  ["Spot colour", "NoirRenderer"],
  ["Spot colour", "the materials"],
])("the copied code of %s in %s gives the same look, grain and all", async (mode, route) => {
  const controls = { preset: "sepia", "drawn by": route, formula: "oklab", grain: 0.8, "freeze grain": true };
  const { look, page } = await paste(mode, controls);
  await expectToShow(page, (frame) => {
    for (const y of [0, 5, 90]) for (let x = 0; x < 8; x++) expectPixel(frame.at(x, y), look.at(x, y), 2);
    expect(shareOf(frame, isRed) > 0.05).toBe(mode === "Spot colour");
  });
});

test.each(["oneBit", "manga"])("the copied code of %s gives the same marks", async (preset) => {
  const { look, page } = await paste("Noir", { preset });
  await expectToShow(page, (frame) => {
    for (let y = 0; y < 8; y++) for (let x = 0; x < 8; x++) expectPixel(frame.at(x, y), look.at(x, y), 4);
  });
});

test.each(["Material", "Objects", "Spread"])(
  "the copied code of %s greys by the chosen formula, and fills the window",
  async (mode) => {
    const { page } = await paste(mode, { formula: "value" });
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(96);
    await expectToShow(page, (frame) => {
      for (const corner of [0, 95])
        expectPixel(frame.at(corner, corner), mode === "Objects" ? backdrop : 0xc0);
      expect(shareOf(frame, isRed) > 0.01).toBe(mode === "Spread");
      // Rec. 601 or the average would leave the red knot far darker.
      const isBrightGrey = ([red, green, blue]) =>
        red === green && red === blue && red > 1.5 * grey([224, 32, 32]) && red !== 0xc0;
      expect(shareOf(frame, isBrightGrey)).toBeGreaterThan(0.05);
    });
  },
);

/** Runs the copied code with the demo's still life in place of its stand-in scene. */
async function pasteOnStillLife(demo, options) {
  const { stillLife } = await demo.settings();
  const scene = `import { buildStillLife } from "./stillLife.js";
const { root, items, background } = buildStillLife();
const scene = Object.assign(new THREE.Scene().add(root), { background });
const mesh = items.get("Teapot");
renderer.shadowMap.enabled = true;
camera.position.set(${stillLife.camera});
camera.lookAt(${stillLife.target});
Object.assign(camera, { fov: 40, far: 300 }).updateProjectionMatrix();

`;
  buildSync({
    entryPoints: [`${checkout}/src/demo/stillLife/stillLife.ts`],
    outdir: project.folder,
    bundle: true,
    format: "esm",
    external: ["three", "three-noir"],
  });
  project.write("pasted.js", (await copiedCode(demo)).replace(/\/\/ A stand-in.*?\n\n/s, scene));
  return openModule(open, project, "pasted.js", { viewport: { width: 280, height: 140 }, ...options });
}

test("the copied code of the x-ray shows a solid part inside a ghost", async () => {
  const { page } = await paste("X-ray", {});
  await expectToShow(page, (frame) =>
    expect([frame.at()[0] - frame.at()[2] > 60, shareOf(frame, isRed)]).toEqual([true, 0]),
  );
});

const smallWindow = { viewport: { width: 560, height: 184 } };

test("the copied code draws the demo's whole picture, in device pixels", async () => {
  const demo = await visit({ ...smallWindow, deviceScaleFactor: 2 });
  await demo.press("Still life");
  for (const [mode, controls] of [
    ["Noir", { preset: "manga", clay: 1, "pattern angle": 20, "crease angle": 50, "light on dark": true }],
    ["Noir", { preset: "engraving", "marks lie on": "the surface", outlines: true, "coloured lines": true }],
    ["Objects", { "one material": "Teapot glaze" }],
  ]) {
    await demo.setMode(mode);
    await demo.set(controls);
    const shown = await demo.shown();
    const page = await pasteOnStillLife(demo, { deviceScaleFactor: 2 });
    await expectToShow(page, (frame) => expectFrame(frame, shown, 2));
    await page.close();
  }
});

test("the copied code saves the same print as the demo", async () => {
  const demo = await visit(smallWindow);
  await demo.press("Still life");
  await demo.set({ preset: "newsprint", "Size to save": "A4" });
  const print = await demo.saved();
  const copy = await download(await pasteOnStillLife(demo));
  expect([copy.width, copy.height, copy.resolution]).toEqual([3508, 2480, 300]);
  const differing = copy.data.filter((level, i) => Math.abs(level - print.data[i]) > 2);
  expect(differing.length).toBe(0);
});
