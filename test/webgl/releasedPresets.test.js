import { presets } from "three-noir";
import { expect, test } from "vitest";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { basic, chartColor, exactChartTexture, picture, wall } from "../support/props.js";
import { looked, releasedPresets, uvOf } from "../support/referenceLook.js";
import { createStage, passes } from "../support/webglHosts.js";

test.each(Object.entries(releasedPresets))("%s keeps its pixels", async (name, look) => {
  const stage = createStage({ size: [64, 64] });
  stage.add(picture(exactChartTexture()));
  const frame = await stage.shoot(passes.NoirRenderer(stage, { ...presets[name], grain: 0 }));
  expectFrame(frame, (_, x, y) => looked(chartColor(x, y), look, uvOf(x, y, frame)), 1);
  expect(presets[name]).toMatchObject({ grain: look.grain ?? 0, grainSize: look.grainSize ?? 1, seed: null });
});

test("a seed keeps its grain", async () => {
  const stage = createStage({ size: [4, 1] });
  stage.add(wall(basic([128, 128, 128])));
  const frame = await stage.shoot(passes.NoirRenderer(stage, { grain: 1, seed: 7 }));
  // Recorded from the first release, since noise has no other definition.
  expectPixel(frame.greens, [96, 100, 76, 126]);
});
