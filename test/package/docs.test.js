import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectPixel } from "../support/Frame.js";
import { checkout, Project } from "../support/Project.js";
import { expectToShow, openModule, useBrowser } from "../support/pages.js";
import { appFolder, pages, snippets, snippetWith, staged } from "./snippets.js";

const open = useBrowser();
const project = new Project();
beforeAll(() => {
  const react = ["react", "react-dom", "@types/react", "@react-three/fiber", "@react-three/postprocessing"];
  project.installTarball("three", "@types/three", "postprocessing", ...react).copyIn(appFolder);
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
  project.write("tsconfig.json", JSON.stringify({ compilerOptions: options, files }));
  expect(files.length).toBeGreaterThan(10);
  expect(project.run(`"${checkout}/node_modules/.bin/tsc" --noEmit`)).toBe("");
});

test("every link and picture of the docs leads to a file", () => {
  const targets = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/(?:\]\(|src=")(?!https:)([^)#"]+)/g)].map(([, path]) => join(dirname(name), path)),
  );
  expect(targets).toContain("docs/pictures/street.jpg");
  expect(targets.filter((path) => !existsSync(join(checkout, path)))).toEqual([]);
});

test.each(["new OutputPass()", "new BloomEffect()", "toneMapping(ACES", "saturation: 1"])(
  "the recipe with %s renders",
  async (text) => {
    project.write("main.js", staged(snippetWith(text)));
    await expectToShow(await openModule(open, project, "main.js"), (frame) => {
      const [[red, green], corner] = [frame.at(), frame.at(8, 8)];
      expectPixel(corner, corner[0]);
      expect(red).toBeGreaterThan(corner[0] + 20);
      expect(red - green > 200).toBe(text === "saturation: 1");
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

const plain = { contrast: 0, vignette: 0, grain: 0 };
const lit = Math.SQRT1_2 + 0.2;

test.each([
  ["Greyed", {}, 76, [166, 38, 38]],
  ["Ball", {}, 85 * lit, [170 * lit, 42.5 * lit, 42.5 * lit]],
  ["Noir", plain, 76, [166, 38, 38]],
  ["NoirComposer", plain, 76, [166, 38, 38]],
])(
  "the react-three-fiber recipe %s mounts, changes and leaves, under StrictMode",
  async (name, props, full, half) => {
    project.write("recipe.tsx", snippetWith(`function ${name}(`));
    const page = await openModule(open, project, "fiber.jsx", { tolerated: /Clock.*deprecated/ });
    for (const [given, expected] of [
      [props, full],
      [{ ...props, intensity: 0.5 }, half],
      [undefined, [255, 0, 0]],
      [props, full],
    ]) {
      await page.evaluate((value) => window.mount(value), given);
      await expectToShow(page, (frame) => expectPixel(frame.at(), expected, 3));
    }
  },
);
