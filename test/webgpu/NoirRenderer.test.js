import * as THREE from "three";
import * as webgl from "three-noir";
import * as tsl from "three-noir/tsl";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import { basic, red, swatches, wall } from "../support/props.js";
import { hosts as webglHosts } from "../support/webglHosts.js";

/** One program, which is given its imports and its renderer. */
function run({ applyGreyscale, NoirRenderer, presets }, stage, { toneMapping, keeps, usesHandles }) {
  const { renderer, scene, camera } = stage;
  Object.assign(renderer, { toneMapping, toneMappingExposure: 1.3 });
  const meshes = swatches([red, [255, 255, 255], [30, 200, 90], [240, 160, 20]]);
  meshes[1].material.color.multiplyScalar(4);
  scene.add(...meshes);
  if (usesHandles) {
    applyGreyscale(meshes[2], { lift: 0.3 });
    applyGreyscale(meshes[3].material, { intensity: 0.5 });
  }
  const options = {
    ...presets.noir,
    seed: 1,
    glow: 0.5,
    saturation: 0.3,
    keepObjects: keeps ? [meshes[0]] : [],
  };
  const noir = new NoirRenderer(renderer, options);
  return stage.shoot({ render: () => noir.render(scene, camera) });
}

describe.each(hosts)("$name", ({ createStage, reuseStage, passes }) => {
  test.each([
    { toneMapping: THREE.NoToneMapping, usesHandles: true },
    { toneMapping: THREE.ACESFilmicToneMapping },
    { toneMapping: THREE.ACESFilmicToneMapping, keeps: true },
  ])("one program gives WebGL's picture: %o", async (options) => {
    const expected = await run(webgl, await webglHosts[0].createStage(), options);
    expectFrame(await run(tsl, await reuseStage(), options), expected, 2);
  });

  test("it follows a change of tone mapping, on the background too, and leaves the renderer as it was", async () => {
    const stage = await reuseStage();
    const { renderer } = stage;
    stage.scene.background = new THREE.Color(0.6, 0.6, 0.6);
    for (const keepObjects of [[], [new THREE.Group()]]) {
      const surface = passes.NoirRenderer(stage, { keepObjects });
      for (const toneMapping of [THREE.ReinhardToneMapping, THREE.NoToneMapping, THREE.AgXToneMapping]) {
        renderer.toneMapping = toneMapping;
        expectFrame(await stage.shoot(surface), await stage.shoot(), 1);
        expect([renderer.toneMapping, renderer.getRenderTarget(), renderer.autoClear]).toEqual([
          toneMapping,
          null,
          true,
        ]);
      }
    }
  });

  test("it follows the pixel ratio and the viewport, and lays a scene over what is there", async () => {
    const stage = await createStage();
    const { renderer, scene, camera } = stage;
    renderer.setPixelRatio(2);
    stage.add(wall(basic(red)));
    const { pass } = passes.NoirRenderer(stage, { vignette: 1 });
    const frame = await stage.shoot({
      render() {
        renderer.render(scene, camera);
        renderer.autoClear = false;
        renderer.setViewport(24, 0, 24, 48);
        pass.render(scene, camera);
      },
    });
    expectColumns(frame, [red, 76], 2);
    expect(frame.at(49, 1)[0]).toBeLessThan(20);
  });

  test("it draws to a bound target, in linear light", async () => {
    const stage = await reuseStage();
    const { renderer, scene, camera } = stage;
    const mesh = stage.add(wall(basic(red)));
    const target = new THREE.RenderTarget(8, 8, { type: THREE.HalfFloatType });
    renderer.setRenderTarget(target);
    new tsl.NoirRenderer(renderer).render(scene, camera);
    expect(renderer.getRenderTarget()).toBe(target);
    renderer.setRenderTarget(null);
    mesh.material = new THREE.MeshBasicMaterial({ map: target.texture });
    expectPixel((await stage.shoot()).at(), 76);
  });
});
