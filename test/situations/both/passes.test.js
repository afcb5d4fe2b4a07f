import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { mounts } from "../../support/mounts.js";
import { basic, red, wall } from "../../support/props.js";
import { takeWarnings } from "../../support/warnings.js";

describe.each(mounts)("$name", ({ host, mount }) => {
  test("particles that add no light leave the picture as it is", async () => {
    const stage = await host.reuseStage();
    stage.add(wall(basic([176, 176, 176])));
    const additive = basic([0, 0, 0], {
      blending: THREE.AdditiveBlending,
      transparent: true,
      depthWrite: false,
    });
    for (const x of [0.7, 1.3, 1.3]) stage.add(wall(additive)).position.set(x, 0, 1);
    expectColumns(
      await stage.shoot(mount(stage, { ...presets.noir, grain: 0, vignette: 0 })),
      [198, 198, 198],
    );
  });

  test("a read that throws gets one warning, and the picture stays", async () => {
    const stage = await host.reuseStage();
    stage.add(wall(basic(red)));
    const surface = mount(stage, { formula: "adaptive" });
    const read = vi.spyOn(stage.renderer, "readRenderTargetPixelsAsync").mockImplementation(() => {
      throw new Error("no reading today");
    });
    const now = vi.spyOn(performance, "now");
    for (const time of [1000, 2000, 3000]) {
      now.mockReturnValue(time);
      expectPixel((await stage.shoot(surface)).at(), 76);
      await new Promise((resolve) => setTimeout(resolve));
      expect(stage.renderer.getRenderTarget()).toBe(null);
    }
    expect(read).toHaveBeenCalledTimes(3);
    expect(takeWarnings()).toEqual([expect.stringMatching(/adaptive formula.*no reading today/)]);
  });
});
