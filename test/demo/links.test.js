import { expect, test } from "vitest";
import { expectFrame } from "../support/Frame.js";
import { fixture, picture } from "./samples.js";
import { linkTo, settingsOf, useDemo } from "./visit.js";

const visit = useDemo();
const [version1, version2, version3, version4, version5] = [1, 2, 3, 4, 5].map((version) =>
  fixture(`linkVersion${version}.txt`).buffer.toString().trim(),
);

/** Follows a link in an open page. */
function follow({ page }, fragment) {
  return page.evaluate((hash) => {
    location.assign(hash);
    return new Promise((resolve) => addEventListener("hashchange", () => resolve()));
  }, fragment);
}

test("a link restores the look, the chosen objects, the split and the view", async () => {
  const demo = await visit();
  await demo.setMode("Spot colour");
  await demo.set({ preset: "silent", contrast: 0.7, object: "Umbrella", "is in colour": true });
  await demo.press("Compare with colour");
  await demo.page.locator("#view").press("ArrowLeft");
  const link = await demo.link();
  expect(demo.page.url()).toBe(link);

  const restored = await visit({ fragment: new URL(link).hash });
  expect(await restored.link()).toBe(link);
  expectFrame(await restored.shown(), await demo.shown(), 1);
});

test("a link restores the still life, its view and its chosen objects", async () => {
  const demo = await visit();
  await demo.press("Still life");
  await demo.setMode("Spot colour");
  await demo.set({ object: "Teapot", "is in colour": true });
  await demo.page.locator("#view").press("ArrowLeft");
  const [link, shown] = [await demo.link(), await demo.shown()];

  const restored = await visit({ fragment: new URL(link).hash });
  expect(await restored.subject()).toBe("Still life");
  expectFrame(await restored.shown(), shown, 1);
});

test("a link of format version 1 opens whole", async () => {
  const demo = await visit({ fragment: version1 });
  expect(await demo.alert.textContent()).toBe("");
  const { host, pass, ...others } = settingsOf(version1);
  const settings = await demo.settings();
  expect(settings).toMatchObject({ ...others, route: host });
  expect(settings.look).toEqual(pass);
  expect(await demo.control("exposure").inputValue()).toBe("0.5");
  expect(await demo.page.getByRole("radio", { name: "Spot colour" }).isChecked()).toBe(true);
});

test("a link of format version 2 opens whole, and one with an unknown option opens too", async () => {
  const demo = await visit({ fragment: version2 });
  const stored = settingsOf(version2);
  expect(await demo.settings()).toMatchObject(stored);
  await follow(demo, linkTo({ ...stored, later: 1, look: { ...stored.look, halation: 3 } }));
  expect(await demo.settings()).toMatchObject(stored);
});

test("an old link shows no clay, and no outlines where the materials drew none", async () => {
  const stored = { mode: "noir", route: "materials", look: { outline: 0.5, outlineSize: 2 } };
  const demo = await visit({ fragment: linkTo(stored) });
  const { objects, look } = await demo.settings();
  expect([objects.clay, look]).toEqual([0, { outlineSize: 2 }]);
  await demo.set({ outlines: true });
  expect((await demo.settings()).look).toEqual(stored.look);
  await follow(demo, linkTo({ ...stored, route: "NoirRenderer" }));
  expect((await demo.settings()).look).toEqual(stored.look);
});

test("a link opens with what mail and chat add to it, and is clamped or refused if it is wrong", async () => {
  const demo = await visit({ fragment: version1.slice(0, -30) });
  expect(await demo.alert.textContent()).toMatch(/link is damaged.*default/);
  const defaults = await demo.link();
  expect(settingsOf(defaults).mode).toBe("noir");
  // A picture is quicker to draw than the street.
  await demo.open(picture("red.png", [[255, 0, 0]]));
  expect(await demo.link()).toBe(defaults);
  expect(await demo.status.textContent()).toContain('It leaves out "red.png"');

  const good = settingsOf(version1);
  const padded = [0.2, 0.25, 0.255]
    .map((split) => linkTo({ ...good, split }, 1))
    .find((link) => link.endsWith("="));
  for (const fragment of [
    `${padded}.`,
    `${version1})`,
    ...[..."_-/"].map((mark) => version1.replace(/=+$/, "") + mark),
    version1.replace("&", "&amp;"),
    `${version1}&utm_source=x`,
    padded.replaceAll("=", "%3D"),
    padded.replace(/=+$/, ""),
  ]) {
    await follow(demo, fragment);
    expect((await demo.settings()).mode, fragment.slice(-20)).toBe("spot");
  }

  await follow(demo, linkTo({ ...good, pass: { ...good.pass, exposure: 999 } }, 1));
  expect(await demo.control("exposure").inputValue()).toBe("16");

  for (const fragment of [
    "#%",
    version1.replace("v=1", "v=99"),
    linkTo(null, 1),
    linkTo({}),
    linkTo({ ...good, mode: "constructor" }, 1),
    linkTo({ ...good, split: "half" }, 1),
    linkTo({ ...good, pass: 7 }, 1),
    linkTo({ ...good, pass: { ...good.pass, formula: "sepia" } }, 1),
    linkTo({ ...good, material: { ...good.material, lightPower: null } }, 1),
    linkTo({ ...good, street: { ...good.street, camera: [0, 1] } }, 1),
    linkTo({ ...good, street: { ...good.street, target: [1e200, 0, 0] } }, 1),
  ]) {
    await follow(demo, fragment);
    await demo.alert.getByText("link is damaged").waitFor();
    expect(await demo.link()).toBe(defaults);
  }
});

test("a link of format version 3 opens whole, and never with a character changed", async () => {
  const demo = await visit({ fragment: version3 });
  await demo.open(picture("red.png", [[255, 0, 0]]));
  const stored = settingsOf(version3);
  for (const fragment of [`${version3}_`, `${version3}-/`, version3.replaceAll("&", "&amp;")]) {
    await follow(demo, fragment);
    expect(await demo.settings()).toMatchObject(stored);
  }
  const places = [3, 12, ...Array.from({ length: 12 }, (_, i) => 40 + 53 * i), version3.length - 1];
  for (const place of places) {
    await follow(demo, [...version3].with(place, version3[place] === "2" ? "3" : "2").join(""));
    expect(await demo.alert.textContent(), `at ${place}`).toMatch(/damaged/);
  }
});

test("a link of format version 4 opens whole", async () => {
  const demo = await visit({ fragment: version4 });
  expect(await demo.settings()).toMatchObject(settingsOf(version4));
  expect(await demo.subject()).toBe("Still life");
  expect(await demo.page.getByLabel("Size to save").inputValue()).toBe("A3");
});

test("a link of format version 5 opens whole", async () => {
  const demo = await visit({ fragment: version5 });
  expect(await demo.settings()).toMatchObject(settingsOf(version5));
  expect([await demo.subject(), await demo.control("Orientation").inputValue()]).toEqual([
    "Gearbox",
    "portrait",
  ]);
});

test("a link shows the greys that the adaptive formula had reached", async () => {
  const look = { formula: "adaptive" };
  const demo = await visit({
    fragment: linkTo({ mode: "noir", subject: "stillLife", look }),
    viewport: { width: 560, height: 200 },
  });
  const shown = await demo.shown();
  const restored = await visit({
    fragment: new URL(await demo.link()).hash,
    viewport: { width: 560, height: 200 },
  });
  expectFrame(await restored.shown(), shown, 3);
  // These weights are far from any that the view would lead to.
  await follow(
    restored,
    linkTo({ mode: "noir", subject: "stillLife", look, adapted: { weights: [0, 0, 0] } }),
  );
  expect(Math.max(...(await restored.shown()).greens)).toBe(0);
});
