// No step may get a value that its arithmetic mishandles, such as a negative one under a square root.
import fc from "fast-check";
import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { anyLook, patterns } from "../support/everyOption.js";
import { expectFrame, expectPixel } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { basic, red, swatches, wall } from "../support/props.js";

const black = [0, 0, 0];
/** Turns off the options that add light or colour to an empty channel on purpose. */
const nothingAdded = {
  lift: 0,
  vignetteColor: 0,
  inkColor: 0,
  dust: 0,
  scratches: 0,
  preserveLuminance: 0,
  glow: 0,
  structure: 0,
  outline: 0,
};
/** Turns off the options that darken white on purpose. Their steps stay in the prepared shader. */
const nothingRemoved = { vignetteColor: 0xffffff, highlightTint: 0xffffff, paperColor: 0xffffff, flicker: 0 };

describe.each(lookMounts.filter(({ name }) => /^(NoirRenderer|a handle)/.test(name)))(
  "$name",
  ({ host, mount }) => {
    test("under any look, black stays black, red gains no green, and nothing is NaN", async () => {
      const stage = await host.reuseStage({ size: [48, 16] });
      stage.add(...swatches([black, red, [255, 255, 255]]));
      const found = patterns.flatMap((pattern) => [
        { pattern, contrast: 0.21 },
        { pattern, vignette: 0.4 },
      ]);
      const looks = [...found, ...fc.sample(anyLook, { seed: 32, numRuns: 40 })].map((look) => ({
        ...presets.plain,
        ...look,
        ...nothingAdded,
        saturation: 1,
        grain: 0,
      }));
      // One shader for all of them keeps the test quick.
      const surface = mount(stage, {});
      surface.pass.prepare(...looks);
      for (const look of looks) {
        surface.pass.setValues(look);
        const frame = await stage.shoot(surface);
        expectFrame(frame, ([r], x) => (x < 16 ? black : x < 32 && [r, 0, 0]), 0, JSON.stringify(look));
        // NaN is stored as 0 or 255, depending on the GPU. So it shows either in the black or in the white.
        surface.pass.setValues({ ...nothingRemoved, exposure: Math.abs(look.exposure) });
        expectFrame(
          await stage.shoot(surface),
          (_, x) => x >= 32 && [255, 255, 255],
          0,
          JSON.stringify(look),
        );
      }
    });
  },
);

test.each(hosts)("on $name, dots on a card that faces the camera have no specks", async (host) => {
  const stage = await host.reuseStage({ size: [129, 129] });
  stage.add(wall(basic([253, 253, 253])));
  host.applyGreyscale(stage.scene, { pattern: "dots", patternSize: 0 });
  // At this tone a dot is smaller than a pixel, so no pixel is fully inked.
  expect(Math.min(...(await stage.shoot()).greens)).toBeGreaterThan(60);
});

test.each(hosts)("on $name, a hole that a shader cuts in the canvas stays empty under lift", async (host) => {
  const stage = await host.reuseStage({ alpha: true });
  stage.add(wall(basic(black, { blending: THREE.NoBlending, opacity: 0 })));
  host.applyGreyscale(stage.scene, { lift: 0.3 });
  expectPixel((await stage.shoot()).at(), [0, 0, 0, 0], 0);
});
