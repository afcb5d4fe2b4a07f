import { afterAll, beforeAll, expect, test } from "vitest";
import { expectPixel } from "../support/Frame.js";
import { Project } from "../support/Project.js";
import { expectToShow, openModule, useBrowser } from "../support/pages.js";
import { grey } from "../support/reference.js";
import { isRed, picture, shareOf } from "./samples.js";
import { useDemo } from "./visit.js";

const open = useBrowser();
const visit = useDemo(open);
const project = new Project();
beforeAll(() => void project.installTarball("three", "postprocessing"));
afterAll(() => project.remove());

/** The snippet's own scene is a red knot before this colour. */
const backdrop = [0x40, 0x80, 0xc0];

/** Sets the demo up on a picture of the snippet's backdrop, and runs the code that it copies. */
async function paste(mode, controls) {
  const demo = await visit({ viewport: { width: 730, height: 400 } });
  await demo.open(picture("backdrop.png", [backdrop], 96, 96));
  await demo.setMode(mode);
  if (mode === "Spot colour") await demo.press("No objects");
  await demo.set(controls);
  const look = await demo.saved();
  await demo.press("Copy code");
  await demo.page.getByText("Copied to the clipboard").waitFor();
  project.write("pasted.js", await demo.page.evaluate(() => navigator.clipboard.readText()));
  return { look, page: await openModule(open, project, "pasted.js") };
}

test.each([
  ["Noir", "NoirRenderer"],
  ["Noir", "postprocessing, with bloom"],
  ["Spot colour", "NoirRenderer"],
])("the copied code of %s in %s gives the same look, grain and all", async (mode, host) => {
  const controls = { preset: "sepia", host, formula: "oklab", grain: 0.8, "freeze grain": true };
  const { look, page } = await paste(mode, controls);
  await expectToShow(page, (frame) => {
    for (const y of [0, 5, 90]) for (let x = 0; x < 8; x++) expectPixel(frame.at(x, y), look.at(x, y), 2);
    expect(shareOf(frame, isRed) > 0.05).toBe(mode === "Spot colour");
  });
});

test.each(["Material", "Objects"])(
  "the copied code of %s greys its mesh by the chosen formula",
  async (mode) => {
    const { page } = await paste(mode, { formula: "value" });
    await expectToShow(page, (frame) => {
      expectPixel(frame.at(0, 0), backdrop);
      // Rec. 601 or the average would leave the red knot far darker.
      const isBrightGrey = ([red, green, blue]) =>
        red === green && red === blue && red > 1.5 * grey([224, 32, 32]);
      expect(shareOf(frame, isBrightGrey)).toBeGreaterThan(0.05);
    });
  },
);
