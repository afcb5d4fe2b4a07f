import * as THREE from "three";
import { applyGreyscale } from "three-noir";
import { expect, test } from "vitest";
import { expectCollected } from "../support/collection.js";
import { expectColumns, expectFrame, expectPixel } from "../support/Frame.js";
import {
  basic,
  bentBar,
  instancedColumns,
  leafTexture,
  morphedBox,
  red,
  stillLife,
  swatches,
  wall,
} from "../support/props.js";
import { faded, toLinear } from "../support/reference.js";
import { createStage, pmndrsComposer } from "../support/webglHosts.js";

test("an ordinary target gets the same grey in linear light, and an HDR one keeps the range", () => {
  const { renderer, scene, camera } = createStage();
  const meshes = swatches([red, red]);
  meshes[1].material.color.setScalar(4);
  applyGreyscale(scene.add(...meshes));
  const target = new THREE.WebGLRenderTarget(2, 1, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const floats = new Float32Array(8);
  renderer.readRenderTargetPixels(target, 0, 0, 2, 1, floats);
  const grey = toLinear(76.245);
  expect([...floats]).toEqual([grey, grey, grey, 1, 4, 4, 4, 1].map((value) => expect.closeTo(value, 2)));
});

test("works under postprocessing's composer, clear colour included", async () => {
  const stage = createStage();
  stage.renderer.setClearColor("blue");
  stage.add(swatches([red, red])[0]);
  applyGreyscale(stage.scene);
  expectColumns(await stage.shoot(pmndrsComposer(stage)), [76, 29]);
});

test("survives a lost context", async () => {
  const stage = createStage();
  const { renderer } = stage;
  applyGreyscale(stage.add(instancedColumns(basic(red)))).setIntensityAt(1, 0);
  await stage.shoot();
  await stage.loseContext();
  await stage.restoreContext();
  expectColumns(await stage.shoot(), [76, red, 76]);
  expect(renderer.info.render.calls).toBe(1);
});

function crowdedScene() {
  const stage = createStage({ size: [128, 96], antialias: true });
  stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
  stillLife(stage);
  const standard = (options) => new THREE.MeshStandardMaterial(options);
  const extras = [
    bentBar(standard({ color: "orange" })),
    morphedBox(standard({ color: "teal", metalness: 0.7, roughness: 0.3 })),
    instancedColumns(standard({ color: "purple", transparent: true, opacity: 0.5 })),
    wall(standard({ map: leafTexture(), alphaTest: 0.5, side: THREE.DoubleSide })),
  ];
  for (const [i, extra] of extras.entries()) {
    stage.add(extra).position.set(0.9 * i - 1.35, 0.4, 1);
    // A negative scale flips the winding.
    extra.scale.set(i % 2 ? -0.4 : 0.4, 0.4, 0.4);
  }
  return stage;
}

test("with MSAA, a greyed scene is the plain frame greyed afterwards", async () => {
  const stage = crowdedScene();
  const colored = await stage.shoot();
  applyGreyscale(stage.scene);
  const frame = await stage.shoot();
  expect(frame.colorfulness).toBe(0);
  expectFrame(frame, (_, x, y) => faded(colored.at(x, y)), 2);
});

test("tinted transmissive glass is grey, with all that shows through it", async () => {
  const stage = crowdedScene();
  stage.add(
    wall(new THREE.MeshPhysicalMaterial({ color: "gold", transmission: 1, roughness: 0.1 })),
  ).position.z = 2;
  applyGreyscale(stage.scene);
  const frame = await stage.shoot();
  expect(frame.colorfulness).toBe(0);
  expect(new Set(frame.greens).size).toBeGreaterThan(100);
});

test("a removed object can be collected, with or without a handle of its own", async () => {
  const stage = createStage();
  const material = basic(red);
  applyGreyscale(stage.scene);
  const references = [true, false].map((hasHandle) => {
    const mesh = stage.add(wall(material));
    if (hasHandle) applyGreyscale(mesh);
    return new WeakRef(mesh);
  });
  expectPixel((await stage.shoot()).at(), 76);
  stage.scene.clear();
  await stage.shoot();
  await expectCollected(references);
});

test("a disposed renderer that has drawn a handle is collected, though its canvas and the handle stay", async () => {
  const { scene, camera } = createStage();
  const canvas = document.createElement("canvas");
  const mesh = wall(basic(red));
  const handle = applyGreyscale(scene.add(mesh), { grain: 1 });
  const draw = () => {
    const renderer = new THREE.WebGLRenderer({ canvas });
    renderer.render(scene, camera);
    for (const part of [mesh.geometry, mesh.material, renderer]) part.dispose();
    return new WeakRef(renderer);
  };
  await expectCollected([draw()]);
  expect([canvas.width, handle.grain]).toEqual([300, 1]);
});
