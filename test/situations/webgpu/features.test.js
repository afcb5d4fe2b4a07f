// Features that only WebGPURenderer has.

import { positionWorld, reflector } from "three/tsl";
import * as THREE from "three/webgpu";
import { NoirRenderer, noir, presets } from "three-noir/tsl";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { basic, halfRed, red, swatches, wall } from "../../support/props.js";
import { pipeline } from "../../support/webgpuHosts.js";

describe.each(hosts)("$name", ({ createStage, applyGreyscale, passes }) => {
  test("a reflector shows an exempt object in colour, and fades the rest once", async () => {
    const stage = (await createStage()).lookFrom(0, 0, 2);
    const mirror = reflector();
    stage.add(wall(new THREE.MeshBasicNodeMaterial({ colorNode: mirror })).add(mirror.target));
    const walls = swatches([red, red]).map((each) => each.translateZ(3).rotateY(Math.PI));
    stage.add(new THREE.Group().add(...walls)).scale.set(4, 4, 1);
    const handle = applyGreyscale(stage.scene, { intensity: 0.5 });
    for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [halfRed, halfRed]);
    applyGreyscale(walls[0], { intensity: 0 });
    for (let frame = 0; frame < 2; frame++) expectColumns(await stage.shoot(), [red, halfRed]);
    handle.intensity = 1;
    expectColumns(await stage.shoot(), [red, 76]);
  });

  test("a bundle that has been drawn follows a material's handle, and keepObjects", async () => {
    const stage = await createStage();
    const meshes = swatches([red, red, red]);
    stage.add(new THREE.BundleGroup().add(...meshes));
    expectColumns(await stage.shoot(), [red, red, red]);
    const handle = applyGreyscale(meshes[0].material);
    expectColumns(await stage.shoot(), [76, red, red]);
    handle.lift = 0.2;
    expectColumns(await stage.shoot(), [112, red, red]);
    expectColumns(await stage.shoot(passes.NoirRenderer(stage, { keepObjects: [meshes[1]] })), [
      112,
      red,
      76,
    ]);
  });

  test("outlines follow a pass at half resolution, and render no reflector again", async () => {
    const stage = (await createStage()).lookFrom(0, 0, 3);
    const mirror = reflector();
    let renders = 0;
    stage.scene.onBeforeRender = () => renders++;
    stage.add(
      new THREE.Mesh(
        new THREE.PlaneGeometry(1.092, 1.092),
        new THREE.MeshBasicNodeMaterial({ colorNode: mirror }),
      ).add(mirror.target),
    );
    const frame = await stage.shoot(
      pipeline(stage, (node) => noir(node.setResolutionScale(0.5), presets.lineArt)),
    );
    expect([11, 12, 13, 35, 36, 37].map((x) => frame.at(x)[1])).toEqual([255, 0, 255, 255, 0, 255]);
    // The picture, the reflection and the depth.
    expect(renders).toBe(3);
  });

  test("a new region node frees the buffers of the old one", async () => {
    const stage = await createStage();
    const material = basic(red);
    for (let i = 0; i < 20; i++) stage.add(wall(material));
    await stage.shoot();
    const { uniformBuffers } = stage.renderer.info.memory;
    const handle = applyGreyscale(stage.scene);
    for (const height of [2, 3, 4, 5]) {
      handle.region = positionWorld.y.lessThan(height);
      expectPixel((await stage.shoot()).at(), 76);
    }
    handle.dispose();
    expectPixel((await stage.shoot()).at(), red);
    expect(stage.renderer.info.memory.uniformBuffers).toBeLessThan(uniformBuffers + 5);
  });
});

test("in compatibility mode, NoirRenderer does without MSAA", async () => {
  const { requestDevice } = GPUAdapter.prototype;
  vi.spyOn(GPUAdapter.prototype, "requestDevice").mockImplementation(function ({
    requiredFeatures,
    ...others
  }) {
    const features = requiredFeatures.filter((name) => name !== "core-features-and-limits");
    return requestDevice.call(this, { ...others, requiredFeatures: features });
  });
  const stage = await hosts[0].createStage({ antialias: true });
  expect(stage.renderer.backend.compatibilityMode).toBe(true);
  stage.add(wall(basic(red)));
  const noir = new NoirRenderer(stage.renderer, { samples: 4, outline: 1 });
  onTestFinished(() => noir.dispose());
  expectPixel((await stage.shoot({ render: () => noir.render(stage.scene, stage.camera) })).at(), 76);
});
