import * as THREE from "three/webgpu";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../../support/compiles.js";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, clearGlass, red, wall } from "../../support/props.js";

const paper = { whitePoint: 0.7 };
const halfBlack = () => wall(basic([0, 0, 0], { transparent: true, opacity: 0.5 })).translateX(1);

describe.each(hosts)("$name, under ACES", ({ createStage, applyGreyscale, passes }) => {
  async function whiteStage(parameters) {
    const stage = await createStage(parameters);
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    stage.scene.background = new THREE.Color("white");
    return stage;
  }

  test("a half-clear pane shows on a handle's paper, also through NoirRenderer, and a fade compiles nothing", async () => {
    const stage = await whiteStage();
    stage.add(halfBlack());
    const plain = await stage.shoot();
    const handle = applyGreyscale(stage.scene, paper);
    // Half of white's light is 188.
    expectColumns(await stage.shoot(), [255, 188]);
    const compiles = countCompiles();
    handle.intensity = 0;
    expectFrame(await stage.shoot(), plain, 0);
    handle.intensity = 1;
    expectColumns(await stage.shoot(), [255, 188]);
    expect(compiles()).toBe(0);
    expectColumns(await stage.shoot(passes.NoirRenderer(stage)), [255, 188]);
    handle.dispose();
    expectFrame(await stage.shoot(), plain, 0);
  });

  test("an edge that covers half a pixel shows on the paper", async () => {
    const stage = await whiteStage({ antialias: true });
    stage.add(wall(basic([0, 0, 0])).translateX(1 + 1 / 48));
    applyGreyscale(stage.scene, paper);
    expectPixel((await stage.shoot()).at(24), 188);
  });

  test("an exempt object, a HUD and what is behind glass are tone mapped once", async () => {
    const stage = await whiteStage();
    const { renderer, scene, camera } = stage;
    const exempt = stage.add(wall(basic([200, 90, 40])).translateX(1));
    const expected = (await stage.shoot()).at(36);
    applyGreyscale(scene, paper);
    applyGreyscale(exempt, { intensity: 0 });
    expectColumns(await stage.shoot(), [255, expected]);
    const glass = stage.add(clearGlass(), new THREE.AmbientLight(0));
    expectColumns(await stage.shoot(), [255, expected], 3);

    scene.remove(exempt, glass);
    const hud = new THREE.Scene().add(wall(basic([200, 90, 40])).translateX(1));
    const render = () => {
      Object.assign(renderer, { autoClear: true }).render(scene, camera);
      Object.assign(renderer, { autoClear: false }).render(hud, camera);
    };
    for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot({ render }), [255, expected]);
  });

  test("paper is white at any exposure", async () => {
    const stage = await whiteStage();
    stage.renderer.toneMappingExposure = 0.0001;
    stage.add(wall(basic(red)).translateX(1));
    applyGreyscale(stage.scene, { lift: 1 });
    expectColumns(await stage.shoot(), [255, 255], 0);
  });

  test("a render bundle under a handle follows a change of tone mapping at once", async () => {
    const stage = await createStage();
    const [bundled, loose] = [-1, 1].map((x) => wall(basic([200, 90, 40])).translateX(x));
    applyGreyscale(stage.add(new THREE.Group().add(new THREE.BundleGroup().add(bundled), loose)), {
      lift: 0.3,
    });
    for (const toneMapping of [
      THREE.NoToneMapping,
      THREE.ACESFilmicToneMapping,
      THREE.ReinhardToneMapping,
      THREE.NoToneMapping,
    ]) {
      stage.renderer.toneMapping = toneMapping;
      for (let i = 0; i < 3; i++) {
        const [left, right] = (await stage.shoot()).columns(2);
        expectPixel(left, right, 0);
      }
    }
  });
});
