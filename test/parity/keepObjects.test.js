import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../support/compiles.js";
import { withoutNoise } from "../support/everyOption.js";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import * as props from "../support/props.js";
import { looked, uvOf } from "../support/referenceLook.js";

const { basic, halfRed, red, swatches, wall } = props;
const green = [0, 200, 60];

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes }) => {
  test("kept objects skip the formula and get the rest, whatever preset follows", async () => {
    const stage = await reuseStage();
    const [coat, bush] = swatches([red, green, green]);
    stage.scene.background = props.colorOf([40, 80, 255]);
    const wearer = stage.add(new THREE.Group().add(coat), bush);
    const surface = passes.NoirRenderer(stage, { keepObjects: [wearer] });
    const odd = { ...presets.plain, formula: { weights: [0.2, 0.3, 0.1] }, saturation: 0.2, lift: 0.1 };
    for (const look of [presets.plain, presets.sepia, presets.silent, presets.comic, odd].map(withoutNoise)) {
      surface.pass.setValues(look);
      const frame = await stage.shoot(surface);
      const expected = (_, x, y) =>
        looked(
          [red, green, [40, 80, 255]][x >> 4],
          x < 16 ? { ...look, isKeptObject: true } : look,
          uvOf(x, y, frame),
        );
      expectFrame(frame, expected, 2, JSON.stringify(look));
    }
    expectColumns(await stage.shoot(), [red, green, [40, 80, 255]], 0);
  });

  test("the list is held by reference, the user's handles act as before, and intensity fades the rest", async () => {
    const stage = await reuseStage();
    const material = basic(red);
    const meshes = props.inColumns([material, material, material].map(wall));
    stage.add(...meshes);
    const surface = passes.NoirRenderer(stage);
    applyGreyscale(meshes[1], { intensity: 0.5 });
    applyGreyscale(meshes[2], { intensity: 0 });
    surface.pass.keepObjects.push(meshes[0], meshes[1]);
    expectColumns(await stage.shoot(surface), [red, halfRed, 76]);
    surface.pass.intensity = 0.5;
    expectColumns(await stage.shoot(surface), [red, halfRed, halfRed]);
    expect(passes.NoirRenderer(stage).pass.keepObjects).toEqual([]);
  });

  test.each([THREE.NoToneMapping, THREE.ACESFilmicToneMapping])(
    "a fade is exact, under tone mapping %i",
    async (toneMapping) => {
      const stage = await reuseStage();
      stage.renderer.toneMapping = toneMapping;
      const [coat] = swatches([green, red, red]).map((mesh) => stage.add(mesh));
      const glow = basic([0, 0, 200], { blending: THREE.AdditiveBlending, transparent: true });
      stage.add(wall(glow)).position.set(1.4, 0, 1);
      const look = withoutNoise(presets.noir);
      const plain = await stage.shoot();
      const surface = passes.NoirRenderer(stage, { ...look, keepObjects: [coat] });
      const full = await stage.shoot(surface);
      for (const intensity of [0.5, 0.2, 0]) {
        surface.pass.intensity = intensity;
        const between = (_, x, y) =>
          plain.at(x, y).map((level, i) => level + intensity * (full.at(x, y)[i] - level));
        expectFrame(await stage.shoot(surface), between, 1, `at ${intensity}`);
      }
    },
  );

  test("after prepare and a frame, keeping an object compiles nothing", async () => {
    const stage = await createStage();
    const [coat] = swatches([red, red]).map((mesh) => stage.add(mesh));
    const look = { keepObjects: [coat], contrast: 0.1 };
    const surface = passes.NoirRenderer(stage);
    surface.pass.prepare(look);
    expectColumns(await stage.shoot(surface), [76, 76]);
    const compiles = countCompiles();
    surface.pass.setValues(look);
    expectColumns(await stage.shoot(surface), [red, looked(red, look)]);
    surface.pass.intensity = 0.5;
    await stage.shoot(surface);
    expect(compiles()).toBe(0);
  });

  test("edges, cut-outs, skins and instances have no fringe, and a pane in front is converted", async () => {
    const stage = await reuseStage({ antialias: true });
    stage.scene.background = new THREE.Color(0x00c0ff);
    const kept = [
      props.bentBar(basic(red)),
      props.instancedColumns(basic(red)).translateY(-1.6).rotateZ(0.2),
    ];
    const pane = wall(basic([0, 0, 255], { transparent: true, opacity: 0.3 }))
      .translateX(1)
      .translateZ(2);
    const leaf = props.picture(props.leafTexture(), { alphaTest: 0.5 }).translateY(1).translateZ(1);
    stage.add(...kept, pane, leaf.rotateZ(0.3));
    const frame = await stage.shoot(passes.NoirRenderer(stage, { contrast: 0.5, keepObjects: kept }));
    // Red over grey: green equals blue, and neither passes red.
    expectFrame(frame, ([r, g]) => [Math.max(r, g), g, g], 0);
    expectPixel(frame.at(8, 2), red);
    expect(frame.at(30, 2)[0] - frame.at(30, 2)[1]).toBeGreaterThan(150);
  });

  test("the scene is drawn once, and an entry that is no Object3D is refused", async () => {
    const stage = await reuseStage();
    let draws = 0;
    const mesh = stage.add(Object.assign(wall(basic(red)), { onBeforeRender: () => draws++ }));
    const surface = passes.NoirRenderer(stage, { keepObjects: [mesh] });
    expect(() => surface.pass.setValues({ keepObjects: [mesh, mesh.material] })).toThrow(
      /keepObjects\[1\] must be an Object3D/,
    );
    expect(() => surface.pass.setValues({ keepObjects: mesh })).toThrow(TypeError);
    expectPixel((await stage.shoot(surface)).at(), red);
    expect(draws).toBe(1);
  });
});
