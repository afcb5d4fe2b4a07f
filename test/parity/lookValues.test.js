// Each option against the independent reference, on every pass and on a handle.
import fc from "fast-check";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { anyExactLook, everyExactOption, withoutNoise } from "../support/everyOption.js";
import { expectColumns, expectFrame } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { chartColor, exactChartTexture, picture, swatches } from "../support/props.js";
import { looked, uvOf } from "../support/referenceLook.js";

const alone = [
  { keepColors: [0x0000ff, 0xffff00, 0x00ff00, 0xff00ff] },
  { keepColor: 0xff0000, keepColors: [0x00ffff], keepRange: 100 },
  { keepColor: 0xff0000, keepSaturation: 0.7 },
  { keepColor: 0xff0000, keepAmount: 0.4 },
  { blackPoint: 0.2 },
  { whitePoint: 0.7 },
  { gamma: 2.2 },
  { gamma: 0.4, whitePoint: 0.8 },
  { lift: 0.25 },
  { contrast: -0.7 },
  { vignette: 0.8, vignetteColor: 0xffe0c0 },
  { vignette: 1, vignetteSize: 0.4 },
  { vignette: 1, vignetteSize: 0 },
  { vignette: 1, vignetteCenter: [0.2, 0.7] },
  { shadowTint: 0x4080ff, highlightTint: 0xff8000, preserveLuminance: 1 },
];

describe.each(lookMounts)("$name", ({ host, mount }) => {
  async function showChart() {
    const stage = await host.reuseStage({ size: [64, 64] });
    stage.add(picture(exactChartTexture()));
    const surface = mount(stage);
    const expectLook = async (look, tolerance) => {
      const frame = await stage.shoot(surface);
      expectFrame(
        frame,
        (_, x, y) => looked(chartColor(x, y), look, uvOf(x, y, frame)),
        tolerance,
        JSON.stringify(look),
      );
    };
    return { pass: surface.pass, expectLook };
  }

  test("each option alone", async () => {
    const { pass, expectLook } = await showChart();
    for (const look of alone) {
      pass.setValues({ ...presets.plain, ...look });
      await expectLook(look, 1);
    }
  });

  test("all options together, and each preset", async () => {
    const { pass, expectLook } = await showChart();
    pass.setValues(everyExactOption);
    await expectLook(everyExactOption, 2);
    for (const look of Object.values(presets).map(withoutNoise)) {
      pass.setValues(look);
      await expectLook(look, 2);
    }
  });

  test("any set of steps, with any formula", async () => {
    const { pass, expectLook } = await showChart();
    for (const look of fc.sample(anyExactLook, { seed: 22, numRuns: 6 })) {
      pass.setValues({ ...presets.plain, ...look });
      await expectLook(look, 2);
    }
  });

  test("colours and the vignette's centre may be edited in place", async () => {
    const { pass, expectLook } = await showChart();
    pass.setValues({ vignette: 1, keepColors: ["red"] });
    await expectLook({ vignette: 1, keepColors: [0xff0000] }, 1);
    pass.vignetteCenter.x = 0.25;
    await expectLook({ vignette: 1, keepColors: [0xff0000], vignetteCenter: [0.25, 0.5] }, 1);
    pass.keepColors[0].set("blue");
    pass.shadowTint.set("lime");
    await expectLook(
      { vignette: 1, keepColors: [0x0000ff], vignetteCenter: [0.25, 0.5], shadowTint: 0x00ff00 },
      1,
    );
  });

  test("levels that meet or cross are a threshold at blackPoint", async () => {
    const stage = await host.reuseStage();
    stage.add(...swatches([100, 104, 250].map((level) => [level, level, level])));
    const surface = mount(stage, { blackPoint: 0.4, lift: 0.2 });
    for (const whitePoint of [0.4, 0.1]) {
      surface.pass.whitePoint = whitePoint;
      expectColumns(await stage.shoot(surface), [51, 255, 255]);
    }
  });

  test("an empty pixel stays empty, whatever the look adds to black", async () => {
    const stage = await host.reuseStage({ alpha: true });
    const look = { lift: 0.5, vignette: 1, vignetteColor: "white", dust: 1, scratches: 1, grain: 1 };
    expect(Math.max(...(await stage.shoot(mount(stage, look))).data)).toBe(0);
  });
});
