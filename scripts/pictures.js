// Makes the pictures of the README and the docs, by working the demo's own controls.
import { launchBrowser } from "./browser.js";
import { serveSite } from "./site.js";

/** The choices of one picture, by the labels of the demo's controls. @typedef {Record<string, string>} Choices */

const site = await serveSite();
const browser = await launchBrowser();
const page = await browser.newPage({ reducedMotion: "reduce" });
page.setDefaultTimeout(0);
await page.goto(site.url);

/** @type {(label: string) => import("playwright").Locator} */
const control = (label) => page.getByLabel(label, { exact: true });
/** @type {(label: string) => Promise<string[]>} */
const choicesOf = (label) => control(label).locator("option").allTextContents();
const toggleSplit = () => page.getByRole("button", { name: "Compare with colour" }).click();

/** @type {(width: number, height: number) => Promise<void>} */
async function resizeView(width, height) {
  const panel = await page.locator("aside").boundingBox();
  await page.setViewportSize({ width: width + (panel?.width ?? 0), height });
}

/** @type {(name: string, choices?: Choices) => Promise<void>} */
async function shoot(name, choices = {}) {
  for (const [label, choice] of Object.entries(choices)) await control(label).selectOption(choice);
  await page.locator("#view[aria-busy=false]").screenshot({
    path: `docs/pictures/${name}.jpg`,
    quality: 85,
    style: "#meters, #messages { visibility: hidden }",
  });
}

await resizeView(1120, 620);
await toggleSplit();
await shoot("street");
await toggleSplit();

await resizeView(512, 320);
await page.addStyleTag({ content: "#split { opacity: 0 }" });
for (const preset of await choicesOf("preset")) await shoot(`preset-${preset}`, { preset });

await control("preset").selectOption("plain");
for (const formula of await choicesOf("formula")) {
  if (formula !== "custom") await shoot(`formula-${formula}`, { formula });
}

await control("formula").selectOption("custom");
await control("film").selectOption("panchromatic");
for (const filter of await choicesOf("filter")) await shoot(`filter-${filter}`, { filter });
for (const film of (await choicesOf("film")).slice(1)) await shoot(`film-${film}`, { filter: "none", film });

await page.getByRole("slider").press("End");
await shoot("colour");

await browser.close();
await site.close();
