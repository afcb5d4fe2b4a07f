import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel, frameOf, mean } from "../support/Frame.js";
import { basic, chartTexture, red, wall } from "../support/props.js";

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes }) => {
  function addBoxes(stage) {
    stage.scene.background = Object.assign(chartTexture(), { magFilter: THREE.LinearFilter });
    for (let x = -40; x <= 40; x += 2.5)
      stage
        .add(new THREE.Mesh(new THREE.BoxGeometry(), basic([255, 240, 200])))
        .translateX(x)
        .rotateY(0.5);
    applyGreyscale(stage.scene.children[16], { exposure: -2 });
  }

  test("a still is what a canvas of its size shows, and leaves the renderer, its canvas and the camera alone", async () => {
    const stage = (await createStage({ antialias: true, size: [120, 80] })).lookFrom(0, 1, 4);
    const { renderer, scene, camera } = stage;
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    addBoxes(stage);
    const surface = passes.NoirRenderer(stage, { ...presets.hardboiled, outline: 1, seed: 2 });
    const expected = await stage.shoot(surface);
    renderer.setSize(24, 24, false);
    renderer.setPixelRatio(2);
    camera.aspect = 1;
    camera.updateProjectionMatrix();
    const [small, stored, { textures }] = [
      await stage.shoot(surface),
      JSON.stringify([camera, camera.projectionMatrix]),
      { ...renderer.info.memory },
    ];

    surface.render();
    const still = surface.pass.renderStill(scene, camera, { width: 120, height: 80 });
    expectFrame(await stage.read(), small, 0);
    expectFrame(frameOf(await still), expected, 1);
    expect([
      JSON.stringify([camera, camera.projectionMatrix]),
      renderer.getRenderTarget(),
      renderer.info.memory.textures,
    ]).toEqual([stored, null, textures]);
    expectFrame(await stage.shoot(surface), small, 0);
  });

  test.each([
    ["film", { ...presets.nitrate, outline: 1 }],
    ["dither cells", { pattern: "bayer", patternSize: 16, outline: 1, outlineInvert: true }],
  ])("tiles join with no seam under %s, with one seed", async (_, look) => {
    const [width, height] = [2300, 72];
    const stage = await createStage({ size: [width, height] });
    Object.assign(stage.camera, { left: -width / height, right: width / height }).updateProjectionMatrix();
    addBoxes(stage);
    const surface = passes.NoirRenderer(stage, look);
    const now = vi.spyOn(performance, "now").mockReturnValue(5000);
    const expected = await stage.shoot(surface);
    const fractions = [];
    const onProgress = (fraction) => now.mockReturnValue(5000 + 1000 * fractions.push(fraction));
    const still = frameOf(
      await surface.pass.renderStill(stage.scene, stage.camera, { width, height, onProgress }),
    );
    expect(fractions).toEqual([0.5, 1]);
    const errors = [...still.pixels()].map(([pixel, x, y]) => Math.abs(pixel[1] - expected.at(x, y)[1]));
    expect(mean(errors)).toBeLessThan(0.3);
    // The tiles meet in the middle.
    expect(mean(errors.filter((_, i) => Math.abs((i % width) - width / 2) < 4))).toBeLessThan(0.5);
  });

  test("a still may be wider than any target, and keeps its transparency", async () => {
    const stage = await reuseStage({ alpha: true });
    stage.add(wall(basic(red, { transparent: true, opacity: 0.5 })));
    const still = frameOf(
      await passes
        .NoirRenderer(stage)
        .pass.renderStill(stage.scene, stage.camera, { width: 16384, height: 8 }),
    );
    expectPixel(still.at(8192, 4), [76, 76, 76, 128], 2);
    expectPixel(still.at(8180, 4), [0, 0, 0, 0], 0);
  });

  test("a bad size is refused before anything is drawn, and an error leaves the renderer as it was", async () => {
    const stage = await createStage();
    const { renderer, scene, camera } = stage;
    const { pass } = passes.NoirRenderer(stage);
    scene.onBeforeRender = () => JSON.parse("{");
    for (const [width, height, error] of [
      [16385, 1, RangeError],
      [10001, 10000, RangeError],
      [0, 8, TypeError],
      [8.5, 8, TypeError],
      [8, 8, SyntaxError],
    ])
      await expect(pass.renderStill(scene, camera, { width, height })).rejects.toThrow(error);
    expect([renderer.getRenderTarget(), renderer.getOutputRenderTarget?.() ?? null, camera.view]).toEqual([
      null,
      null,
      null,
    ]);
  });
});
