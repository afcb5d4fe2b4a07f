import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { presets } from "three-noir";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { expectPixel } from "../support/Frame.js";
import { checkout, Project } from "../support/Project.js";
import { expectToShow, openModule, useBrowser } from "../support/pages.js";
import { looked } from "../support/referenceLook.js";
import { appFolder, pages, snippets, snippetWith, staged } from "./snippets.js";

const open = useBrowser();
const project = new Project();
beforeAll(() => {
  const react = ["react", "react-dom", "@types/react", "@react-three/fiber", "@react-three/postprocessing"];
  project
    .installTarball("three", "@types/three", "postprocessing", "@tweenjs/tween.js", "changedpi", ...react)
    .copyIn(appFolder);
});
afterAll(() => project.remove());

test("every snippet type-checks against the installed package", () => {
  // Shell commands and the import map are run by other tests, or are what starts the tests.
  const programs = snippets.filter(({ language }) => !["sh", "html"].includes(language));
  const files = programs.map(({ code }, i) => {
    project.write(`snippet${i}.tsx`, staged(code));
    return `snippet${i}.tsx`;
  });
  const options = { strict: true, module: "preserve", jsx: "react-jsx", allowJs: true, skipLibCheck: true };
  project.write(
    "tsconfig.json",
    JSON.stringify({
      compilerOptions: options,
      files: [...files, join(checkout, "src/demo/changedpi.d.ts")],
    }),
  );
  expect(files.length).toBeGreaterThan(10);
  expect(project.run(`"${checkout}/node_modules/.bin/tsc" --noEmit`)).toBe("");
});

test("every link and picture of the docs leads to a file", () => {
  const targets = pages.flatMap(({ name, text }) =>
    [...text.replace(/^```[\s\S]*?^```/gm, "").matchAll(/(?:\]\(|src=")(?!https:)([^)#"]+)/g)].map(
      ([, path]) => join(dirname(name), path),
    ),
  );
  expect(targets).toContain("docs/pictures/street.jpg");
  expect(targets.filter((path) => !existsSync(join(checkout, path)))).toEqual([]);
});

test.each(["new OutputPass()", "new BloomEffect()", "bloom(color", "keepObjects: [mesh]"])(
  "the recipe with %s renders",
  async (text) => {
    project.write("main.js", staged(snippetWith(text)));
    await expectToShow(await openModule(open, project, "main.js"), (frame) => {
      const [[red, green], corner] = [frame.at(), frame.at(8, 8)];
      expectPixel(corner, corner[0]);
      expect(red).toBeGreaterThan(corner[0] + 20);
      expect(red - green > 200).toBe(text === "keepObjects: [mesh]");
    });
  },
);

test("the recipe for a worker renders on an OffscreenCanvas", async () => {
  project.write("worker.js", snippetWith('addEventListener("message"'));
  project.write(
    "main.js",
    `const canvas = document.body.appendChild(document.createElement("canvas")).transferControlToOffscreen();
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).postMessage(canvas, [canvas]);`,
  );
  await expectToShow(await openModule(open, project, "main.js"), (frame) => expectPixel(frame.at(), 76));
});

test("the recipe for a tween blends all the way", async () => {
  project.write("main.js", staged(snippetWith("new Tween(")));
  await expectToShow(await openModule(open, project, "main.js"), (frame) => {
    // Sepia, which is warm.
    const [red, , blue] = frame.at();
    expect(red - blue).toBeGreaterThan(20);
  });
});

test("the spot-colour recipe greys as its preset does", async () => {
  project.write(
    "main.js",
    staged(snippetWith("keepObjects: [mesh]").replace("presets.noir", "{ ...presets.silent, grain: 0 }")),
  );
  const expected = looked([0, 0, 255], presets.silent, [0.5, 0.1]);
  await expectToShow(await openModule(open, project, "main.js"), (frame) =>
    expectPixel(frame.at(48, 86), expected, 3),
  );
});

test("the first program runs from an empty folder", async () => {
  const first = new Project().installTarball("three");
  onTestFinished(() => first.remove());
  first.write("main.js", snippetWith("// main.js"));
  const site = await first.serve({ html: snippetWith("<!doctype html>") });
  onTestFinished(site.close);
  await expectToShow(await open(site.url, { viewport: { width: 96, height: 96 } }), (frame) => {
    const colors = [...frame.pixels()].map(([pixel]) => pixel);
    // Stone below, and red above.
    expect(colors.filter(([r, g]) => r > g + 60).length).toBeGreaterThan(50);
    expect(colors.filter(([r, g, b]) => r === g && g === b && r > 30).length).toBeGreaterThan(50);
  });
});

test.each(["NoirComposer", "GreyWebGPU"])(
  "the recipe %s mounts, changes and leaves, under StrictMode",
  async (name) => {
    project.write("recipe.tsx", snippetWith(`function ${name}(`));
    const page = await openModule(open, project, "fiber.jsx", {
      tolerated: /Clock.*deprecated|PCFSoftShadowMap/,
    });
    const plain = name === "NoirComposer" ? { contrast: 0, vignette: 0, grain: 0 } : {};
    for (const [given, expected] of [
      [plain, 76],
      [{ ...plain, intensity: 0.5 }, [166, 38, 38]],
      [undefined, [255, 0, 0]],
      [plain, 76],
    ]) {
      await page.waitForFunction(() => window.mount);
      await page.evaluate((value) => window.mount(value), given);
      await expectToShow(page, (frame) => expectPixel(frame.at(), expected, 3));
    }
  },
);

const middleRow = (frame) => Array.from({ length: 96 }, (_, x) => frame.at(x, 48)[1]);

test("the recipe for a line drawing outlines a white shape", async () => {
  project.write(
    "main.js",
    staged(snippetWith("outlineAngle: 40").replace("samples", "outlineSize: 8, samples")),
  );
  await expectToShow(await openModule(open, project, "main.js"), (frame) => {
    expectPixel(frame.at(), 255);
    expect(Math.min(...middleRow(frame))).toBeLessThan(96);
  });
});

test("the recipe for a one-bit game draws two colours", async () => {
  project.write("main.js", staged(snippetWith("patternAntialias: false")));
  await expectToShow(await openModule(open, project, "main.js"), (frame) =>
    expect(new Set(middleRow(frame)).size).toBe(2),
  );
});

// The snippets' red square stands before a blue backdrop, which a scene's handle turns to a grey of 29.
test.each([
  ["const ghost", "0", 29 + 0.25 * (76 - 29)],
  ["const ghost", "Math.PI / 2", [255, 0, 0]],
  ["const selection", "", [255, 0, 0]],
  ["Move its centre", "", [0, 0, 255]],
  ["This step's part", "", [255, 0, 0]],
])("the ghost recipe with %s shows what it says %s", async (text, phase, expected) => {
  project.write("main.js", staged(snippetWith(text).replace("time / 1000", phase)));
  await expectToShow(await openModule(open, project, "main.js"), (frame) =>
    expectPixel(frame.at(), expected),
  );
});

test.each([
  ["drawing.svg", /^<svg.*<path d="M[^L]+(L[^L]+){3}Z"/s],
  ["sepia.cube", /LUT_3D_SIZE 33\n/],
])("the recipe that saves %s saves it", async (name, content) => {
  const recipe = snippetWith(`download: "${name}"`).replace("2000, height: 1400", "200, height: 140");
  project.write(
    "main.js",
    staged(
      recipe.replace("const noir", "await new Promise((go) => Object.assign(window, { go }));\nconst noir"),
    ),
  );
  const page = await openModule(open, project, "main.js");
  await page.waitForFunction(() => window.go);
  const [download] = await Promise.all([page.waitForEvent("download"), page.evaluate(() => window.go())]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(content);
});
