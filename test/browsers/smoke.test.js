// The pixel smoke tests in other browsers. They run with ALL_BROWSERS=1.
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { everyExactOption } from "../support/everyOption.js";
import { expectPixel } from "../support/Frame.js";
import { Project } from "../support/Project.js";
import { looked } from "../support/referenceLook.js";
import { browsers } from "./launch.js";

const looks = [
  {},
  everyExactOption,
  { formula: { hues: [0.4, 0.6, 0.4, 0.6, 0.2, 0.8] } },
  { formula: "luminance" },
];
const project = new Project();
beforeAll(() => {
  project.installTarball("three", "postprocessing").copyIn(join(import.meta.dirname, "app"));
});
afterAll(() => project.remove());

test.each(Object.keys(browsers))(
  "in %s, every WebGL route and every step gives the reference's pixels",
  async (name) => {
    let receive;
    const report = new Promise((resolve) => {
      receive = resolve;
    });
    const listen = ({ middlewares }) =>
      void middlewares.use("/report", async (request, response) => {
        receive(JSON.parse(await text(request)));
        response.end();
      });
    project.write("looks.json", JSON.stringify(looks));
    const site = await project.serve({
      module: "smoke.js",
      plugins: [{ name: "report", configurePreviewServer: listen }],
    });
    onTestFinished(site.close);
    await browsers[name](site.url, project.folder);

    const { complaints, material, routes } = await report;
    expect(complaints).toEqual([]);
    expectPixel(material, 85);
    expect(Object.keys(routes)).toHaveLength(4);
    for (const { exact, presetMeans } of Object.values(routes)) {
      for (const [i, look] of looks.entries()) {
        expectPixel(exact[i].wall, looked([255, 0, 0], look, [16.5 / 64, 32.5 / 64]), 2);
        expectPixel(exact[i].background, looked([0, 0, 255], look, [48.5 / 64, 32.5 / 64]), 2);
      }
      // Noise and patterns have no value at one pixel, so the routes are held to each other.
      for (const [i, level] of presetMeans.entries())
        expect(Math.abs(level - routes.NoirRenderer.presetMeans[i])).toBeLessThan(8);
    }
  },
);
