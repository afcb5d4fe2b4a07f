import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { everyFilmOption, everyOption, patterns } from "../support/everyOption.js";
import { expectFrame, expectPixel, mean } from "../support/Frame.js";
import { mounts } from "../support/mounts.js";
import { basic, exactChartTexture, inColumns, picture, wall } from "../support/props.js";
import * as webgl from "../support/webglHosts.js";

/** The fraction of the pixels at which any channel differs by more than the passes' two levels. */
const fractionDiffering = (frame, other) =>
  mean(
    [...frame.pixels()].map(([pixel, x, y]) =>
      pixel.some((level, i) => Math.abs(level - other.at(x, y)[i]) > 2),
    ),
  );

const looks = {
  everyFilmOption,
  ...Object.fromEntries(
    patterns.map((pattern) => [`every option, with ${pattern}`, { ...everyOption, pattern }]),
  ),
  ...presets,
};

describe.each(mounts.filter(({ mount }) => mount !== webgl.passes.NoirRenderer))(
  "$name",
  ({ host, mount }) => {
    test("gives NoirRenderer's picture, for every preset and with every option on", async () => {
      const stages = [webgl.reuseStage({ size: [128, 64] }), await host.reuseStage({ size: [128, 64] })];
      for (const stage of stages) {
        stage.add(picture(exactChartTexture()));
        stage.add(wall(basic([200, 90, 40])).translateZ(1)).scale.set(0.25, 0.5, 1);
      }
      const surfaces = [webgl.passes.NoirRenderer(stages[0]), mount(stages[1])];
      for (const [label, look] of Object.entries(looks)) {
        for (const { pass } of surfaces) Object.assign(pass, look, { seed: 7 });
        const [frame, expected] = [await stages[1].shoot(surfaces[1]), await stages[0].shoot(surfaces[0])];
        // A pattern turns the least difference in its input into a whole mark.
        if (surfaces[0].pass.pattern === "none") expectFrame(frame, expected, 2, label);
        else expect(fractionDiffering(frame, expected), label).toBeLessThan(look.shades > 2 ? 0.015 : 0.002);
      }
    });
  },
);

test.each(hosts)("on the $name, a pass keeps HDR values apart for the tone mapping", async (host) => {
  const stage = await host.reuseStage();
  stage.renderer.toneMapping = THREE.ReinhardToneMapping;
  const glowing = [2, 4, 8].map(
    (light) => new THREE.MeshBasicMaterial({ color: new THREE.Color(light, light, light) }),
  );
  stage.add(...inColumns(glowing.map(wall)));
  const levels = (await stage.shoot(host.passBeforeToneMapping(stage))).columns(3).map(([, green]) => green);
  // 2/3, 4/5 and 8/9, as sRGB.
  expectPixel(levels, [213.2, 231.1, 242.1]);
  expect(new Set(levels).size).toBe(3);
});
