// Whole frames as applications draw them: several renders in turn, under tone mapping.
import * as THREE from "three";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../../support/compiles.js";
import { expectColumns, expectFrame, expectPixel, mean } from "../../support/Frame.js";
import { basic, chartTexture, picture, red, swatches, wall } from "../../support/props.js";
import { toLinear } from "../../support/reference.js";
import { looked } from "../../support/referenceLook.js";

const white = [255, 255, 255];
const toneMappings = Object.entries(THREE).filter(([name]) => /^(?!No|Custom)\w+ToneMapping$/.test(name));

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes, mainPass }) => {
  test.each(toneMappings)("under %s, a look acts on the displayed colour", async (_, toneMapping) => {
    const stage = await reuseStage({ size: [64, 64] });
    stage.renderer.toneMapping = toneMapping;
    stage.add(picture(chartTexture(), { color: new THREE.Color(2, 2, 2) }));
    const plain = await stage.shoot();
    const look = { lift: 0.1, saturation: 0.5 };
    const expected = (_, x, y) => looked(plain.at(x, y), look);
    expectFrame(await stage.shoot(passes.NoirRenderer(stage, look)), expected, 2, "the pass");
    expectFrame(await stage.shoot(mainPass(stage, look)), expected, 2, "the usual pass");
    const handle = applyGreyscale(stage.scene, look);
    expectFrame(await stage.shoot(), expected, 2, "the handle");
    handle.setValues({ lift: 0, saturation: 0, pattern: "bayer" });
    expect([...new Set((await stage.shoot()).data)].sort()).toEqual([0, 255]);
  });

  test("under tone mapping, a pass can output colours that the mapping cannot", async () => {
    const stage = await reuseStage();
    stage.renderer.toneMapping = THREE.NeutralToneMapping;
    expectPixel((await stage.shoot(passes.NoirRenderer(stage, { inkColor: "red" }))).at(), red);
  });

  test("a sky before NoirRenderer and a HUD after it are each tone mapped once", async () => {
    const stage = await reuseStage();
    const { renderer, camera } = stage;
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    const [, subject, badge] = swatches([white, red, red]);
    const [sky, hud] = [new THREE.Scene(), new THREE.Scene().add(badge)];
    const backdrop = wall(basic(white)).translateZ(-1);
    sky.add(backdrop);
    stage.add(subject);
    const [shownWhite, shownRed] = [[226, 226, 226], (await stage.shoot()).at()];
    const { pass } = passes.NoirRenderer(stage, { lift: 0.2 });
    const drawFrame = (first) => ({
      render() {
        renderer.autoClear = true;
        first();
        renderer.autoClear = false;
        renderer.clearDepth();
        renderer.render(hud, camera);
      },
    });

    const overSky = drawFrame(() => {
      renderer.render(sky, camera);
      renderer.autoClear = false;
      pass.render(stage.scene, camera);
    });
    expectColumns(await stage.shoot(overSky), [shownWhite, looked(shownRed, { lift: 0.2 }), shownRed]);
    stage.add(backdrop);
    const alone = await stage.shoot(passes.NoirRenderer(stage, { lift: 0.2 }));
    const withHud = await stage.shoot(drawFrame(() => pass.render(stage.scene, camera)));
    expectColumns(withHud, [...alone.columns(3).slice(0, 2), shownRed]);
  });

  test.each([{}, { antialias: true }])(
    "with %o, a minimap and compileAsync share their shaders with NoirRenderer",
    async (parameters) => {
      const stage = await createStage(parameters);
      const { renderer, scene, camera } = stage;
      renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const { pass } = passes.NoirRenderer(stage);
      const frame = { render: () => [pass.render(scene, camera), renderer.render(scene, camera)] };
      await stage.shoot(frame);
      stage.add(wall(basic(red)));
      await renderer.compileAsync(scene, camera);
      const compiles = countCompiles();
      for (let i = 0; i < 3; i++) await stage.shoot(frame);
      expect(compiles()).toBe(0);
    },
  );

  test("instanced meshes of different sizes all get dots", async () => {
    const stage = await createStage({ size: [96, 96] });
    const material = basic([170, 170, 170]);
    for (const [row, count] of [3, 5].entries()) {
      const mesh = stage.add(new THREE.InstancedMesh(new THREE.PlaneGeometry(2 / count, 1), material, count));
      for (let i = 0; i < count; i++)
        mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation((2 * i + 1) / count - 1, row - 0.5, 0));
    }
    applyGreyscale(stage.scene, { pattern: "dots" });
    expect(mean([...(await stage.shoot()).greens].map(toLinear))).toBeCloseTo(toLinear(170), 1.5);
  });

  test("a sub-pixel jitter of the camera does not move a pattern", async () => {
    const stage = await reuseStage();
    stage.scene.background = new THREE.Color(0xaaaaaa);
    const surface = passes.NoirRenderer(stage, { pattern: "dots" });
    const still = await stage.shoot(surface);
    stage.camera.setViewOffset(48, 48, 0.4, -0.3, 48, 48);
    expectFrame(await stage.shoot(surface), still, 0);
  });

  test("a look at intensity 0 leaves the background and the console alone", async () => {
    const stage = await createStage();
    stage.scene.background = new THREE.Color("red");
    applyGreyscale(stage.scene, { lift: 0.1, intensity: 0 });
    const draw = vi.spyOn(GPURenderPassEncoder.prototype, "draw");
    expectPixel((await stage.shoot()).at(), red, 0);
    // Chromium warns of a draw with no vertices.
    expect(draw.mock.calls.filter(([count]) => count === 0)).toEqual([]);
  });
});
