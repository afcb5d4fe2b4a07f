// Makes the pictures of the README, the docs and the examples' index. Arguments choose some by the start of
// their names: npm run pictures -- preset- example-stone
import { readdirSync } from "node:fs";
import { runnerImport } from "vite";
import { entryAliases } from "../vite.config.js";
import { launchBrowser } from "./browser.js";
import { docPictures } from "./docPictures.js";
import { buildSite, serveSite } from "./site.js";

const wanted = process.argv.slice(2);
/** @type {(name: string) => boolean} */
const isWanted = (name) => wanted.length === 0 || wanted.some((start) => name.startsWith(start));

/** @type {{ module: { toFragment(settings: object): string } }} */
const { module: link } = await runnerImport("./src/demo/settings/link.ts", {
  resolve: { alias: entryAliases },
});

await buildSite();
const site = await serveSite();
const browser = await launchBrowser();

const demo = await browser.newPage({ reducedMotion: "reduce" });
demo.setDefaultTimeout(0);
await demo.goto(site.url);
await demo.addStyleTag({
  content:
    "body, main { grid-template: 100dvh / 1fr } aside, main > :not(#stage), #split::after { display: none }",
});
for (const { name, size, settings } of docPictures.filter(({ name }) => isWanted(name))) {
  await demo.setViewportSize(size);
  await demo.evaluate(
    async (hash) => {
      if (location.hash === hash) return;
      location.assign(hash);
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    },
    link.toFragment({ mode: "noir", look: {}, ...settings }),
  );
  await demo.locator("#view[aria-busy=false]").waitFor();
  await demo.locator("#view[aria-busy=false]").screenshot({ path: `docs/pictures/${name}.jpg`, quality: 82 });
}
await demo.close();

const examples = readdirSync("examples")
  .filter((file) => /\.jsx?$/.test(file))
  .map((file) => file.split(".")[0]);
for (const name of examples.filter((each) => isWanted(`example-${each}`))) {
  const page = await browser.newPage({ viewport: { width: 560, height: 350 }, deviceScaleFactor: 2 });
  // Every frame shows the same moment, however slowly it is drawn. A click moves it on.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    let time = 100;
    addEventListener("pointerdown", () => {
      time = 4000;
    });
    window.requestAnimationFrame = (callback) => request(() => callback(time));
  });
  await page.goto(`${site.url}examples/${name}.html`);
  await page.locator("canvas").waitFor();
  if (name === "death-screen") await page.mouse.click(280, 300);
  await page.waitForTimeout(4000);
  await page.screenshot({
    path: `examples/pictures/${name}.jpg`,
    quality: 82,
    style: "#caption, #VRButton { opacity: 0 !important }",
    timeout: 0,
  });
  await page.close();
}

await browser.close();
await site.close();
