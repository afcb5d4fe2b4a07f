import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, clearGlass, halfRed, inColumns, red, wall } from "../../support/props.js";
import { looked, uvOf } from "../../support/referenceLook.js";

describe.each(hosts)("$name", ({ reuseStage, applyGreyscale, mainPass, isNodeHost }) => {
  /** Two red walls behind glass. The view is so narrow that the glass is seen head-on. */
  async function behindGlass(options) {
    const stage = (await reuseStage({ size: [96, 96] })).lookFrom(0, 0, 40);
    stage.camera.setFocalLength(1000);
    const walls = inColumns([red, red].map((color) => stage.add(wall(basic(color)))));
    // Without any light, WebGPURenderer leaves out transmission too.
    stage.add(clearGlass(options), new THREE.AmbientLight(0));
    return { stage, walls };
  }

  test("an exempt object keeps its colour behind clear glass", async () => {
    const { stage, walls } = await behindGlass();
    applyGreyscale(stage.scene);
    applyGreyscale(walls[0], { intensity: 0 });
    expectColumns(await stage.shoot(), [red, 76]);
  });

  test("what clear glass shows is faded once", async () => {
    const { stage } = await behindGlass();
    applyGreyscale(stage.scene, { intensity: 0.5 });
    expectColumns(await stage.shoot(), [halfRed, halfRed]);
  });

  test("the look acts once behind glass, on the background too", async () => {
    const { stage, walls } = await behindGlass();
    walls[1].removeFromParent();
    stage.scene.background = new THREE.Color("red");
    const look = { ...presets.sepia, grain: 0, lift: 0.1, vignette: 0.3 };
    applyGreyscale(stage.scene, look);
    const frame = await stage.shoot();
    const isInside = (value) => value > 8 && value < 88;
    expectFrame(frame, (_, x, y) => isInside(x) && isInside(y) && looked(red, look, uvOf(x, y, frame)), 2);
  });

  test("a sliver of glass that enters the view leaves the rest of the frame unchanged", async () => {
    const stage = (await reuseStage({ size: [96, 96] })).lookFrom(1, 1, 3);
    stage.add(wall(basic([170, 170, 170])), new THREE.AmbientLight(0));
    applyGreyscale(stage.scene, { pattern: "dots" });
    const before = await stage.shoot();
    stage.add(clearGlass().translateX(1.7));
    expectFrame(await stage.shoot(), (_, x, y) => x < 48 && before.at(x, y), 0);
  });

  test.runIf(isNodeHost)("tinted glass multiplies what is already grey", async () => {
    const { stage } = await behindGlass({ color: "lime" });
    applyGreyscale(stage.scene);
    // Red's grey is 76. The glass passes only its green channel, whose Rec. 601 weight is 0.587.
    expectPixel((await stage.shoot()).at(24, 48), 0.587 * 76, 2);
  });

  test.skipIf(isNodeHost).each([THREE.NoToneMapping, THREE.ACESFilmicToneMapping])(
    "tinted glass shows what a pass would, under tone mapping %i",
    async (toneMapping) => {
      const { stage, walls } = await behindGlass({ color: "lime" });
      stage.renderer.toneMapping = toneMapping;
      walls[1].material.color.set("gold");
      const look = { contrast: 0.4, lift: 0.1 };
      const expected = await stage.shoot(mainPass(stage, look));
      applyGreyscale(stage.scene, look);
      await stage.shoot();
      expectFrame(await stage.shoot(), expected, 2);
      // Red behind green glass is black.
      if (toneMapping === THREE.NoToneMapping) expectPixel(expected.at(24, 48), 25.5, 2);
    },
  );

  test("tinted glass in a grey scene is grey", async () => {
    const { stage } = await behindGlass({
      color: "gold",
      ior: 1.5,
      attenuationColor: "blue",
      thickness: 0.1,
      attenuationDistance: 1,
    });
    applyGreyscale(stage.scene);
    const frame = await stage.shoot();
    expect(frame.colorfulness).toBe(0);
  });
});
