import { afterAll, beforeAll, expect, test } from "vitest";
import { expectColumns } from "../support/Frame.js";
import { Project } from "../support/Project.js";
import { expectToShow, useBrowser } from "../support/pages.js";
import { appFolder } from "./snippets.js";

const open = useBrowser();
const project = new Project();
let site;
beforeAll(async () => {
  project
    .installTarball(
      "three",
      "react",
      "react-dom",
      "@react-three/fiber",
      "@react-three/drei",
      "@react-three/postprocessing",
      "postprocessing",
    )
    .copyIn(appFolder);
  site = await project.serve({ module: "react.jsx" });
});
afterAll(async () => {
  await site.close();
  project.remove();
});

const [red, halfRed, white] = [[255, 0, 0], [166, 38, 38], 255];

/** Returns the page, and a function that shows a situation and waits for the colours of its columns. */
async function visit(name, tolerated = /Clock.*deprecated/) {
  const page = await open(site.url, { viewport: { width: 96, height: 96 }, tolerated });
  const expectShown = (columns) => expectToShow(page, (frame) => expectColumns(frame, columns));
  const show = async (props, columns) => {
    await page.evaluate((parameters) => window.show(...parameters), [name, props]);
    await expectShown(columns);
  };
  return { page, show, expectShown };
}

test("it imports in Node", () => {
  project.write("server.js", 'console.log(Object.keys(await import("three-noir/react")).join());');
  expect(project.run("node server.js")).toBe("Greyscale,Noir,useGreyscale\n");
});

test.each(["group", "noir"])(
  "%s follows its props on demand, and a removed one goes back to its default",
  async (name) => {
    const { show } = await visit(name);
    await show({}, [76]);
    await show({ intensity: 0.5 }, [halfRed]);
    await show({ lift: 0.2 }, [112]);
    if (name === "group") await show({ opacity: 0.5 }, [165]);
    await show({}, [76]);
    await show({ isOn: false }, [red]);
    await show({ formula: { weights: [0.5, 0, 0] } }, [128]);
  },
);

test("useGreyscale keeps one handle on the scene, and a render leaves what useFrame has set", async () => {
  const { page, show } = await visit("scene");
  await show({ intensity: 1 }, [76]);
  await show({ intensity: 1, formula: "value", tween: 0.5 }, [[255, 128, 128]]);
  await show({ intensity: 1 }, [halfRed]);
  expect(await page.evaluate(() => window.handles.size)).toBe(1);
});

test("objects that come out of Suspense are greyed", async () => {
  const { page, show, expectShown } = await visit("suspense");
  await show({}, [[0, 0, 255]]);
  await page.evaluate(() => window.finishLoading());
  await expectShown([76, halfRed]);
});

test("one Instance stays exempt when an earlier sibling unmounts", async () => {
  const { show } = await visit("instances");
  await show({ places: [-32, 0, 32], exempt: 0 }, [76, red, 76]);
  await show({ places: [0, 32], exempt: 0 }, [white, red, 76]);
  await show({ places: [0, 32] }, [white, 76, 76]);
});

test("Noir works inside a View and beside it", async () => {
  const { show } = await visit("views");
  await show({ left: {} }, [76, red]);
  await show({ right: { intensity: 0.5 } }, [red, halfRed]);
  await show({ beside: {} }, [76, 76]);
  await show({ beside: {}, left: { intensity: 0.5 } }, [halfRed, 76]);
});

test("hooks that share an object leave it as the others, and the user, want it", async () => {
  const { show } = await visit("hooks");
  await show({ hooks: { a: {}, b: { intensity: 0 } } }, [red]);
  await show({ hooks: { a: {} } }, [76]);
  await show({ hooks: {} }, [red]);
  await show({ hooks: {}, own: { intensity: 0.5 } }, []);
  await show({ hooks: { a: { intensity: 1, lift: 0.2 } } }, [112]);
  await show({ hooks: {} }, [halfRed]);
});

test("a prop that is removed from the material goes back to its default", async () => {
  const { show } = await visit("material");
  await show({ formula: "rec601", intensity: 0.5 }, [halfRed]);
  await show({}, [85]);
});

test("keepObjects takes refs", async () => {
  const { show } = await visit("kept");
  await show({ isKept: true }, [red, 76]);
  await show({}, [76, 76]);
});

test("Noir works over a portal at any blend, and inside a RenderTexture", async () => {
  const portal = await visit("portal");
  for (const blend of [0, 0.5, 1]) await portal.show({ blend }, [76]);
  const { show } = await visit("texture");
  await show({}, [76]);
  await show({ intensity: 0.5 }, [halfRed]);
});

test("<Noir> converts a composer that does not clear, and says once what to use for outlines", async () => {
  const { page, show } = await visit("composer", /Clock.*deprecated|beside a composer/);
  const warnings = [];
  page.on("console", (message) => /NoirEffect/.test(message.text()) && warnings.push(message.text()));
  await show({}, [76]);
  expect(warnings).toEqual([]);
  await show({ outline: 1, lift: 0.2 }, [112]);
  await show({ outline: 1 }, [76]);
  expect(warnings).toHaveLength(1);
});
