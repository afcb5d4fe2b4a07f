import * as THREE from "three";
import { OutlineEffect } from "three/addons/effects/OutlineEffect.js";
import { StereoEffect } from "three/addons/effects/StereoEffect.js";
import { Lensflare, LensflareElement } from "three/addons/objects/Lensflare.js";
import { GTAOPass } from "three/addons/postprocessing/GTAOPass.js";
import { applyGreyscale, withoutGreyscale } from "three-noir";
import { BatchedText, Text } from "troika-three-text";
import { expect, test } from "vitest";
import { expectColumns, expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, colorOf, red, solidTexture, stillLife, wall } from "../../support/props.js";
import { faded } from "../../support/reference.js";
import { takeWarnings } from "../../support/warnings.js";
import { createStage, passes, threeComposer } from "../../support/webglHosts.js";
import font from "../../webgl/letterH.ttf?url";

test("OutlineEffect leaves every hook as deep as it was, and its outline is grey", async () => {
  const stage = createStage().lookFrom(0, 0, 4);
  const mesh = stage.add(new THREE.Mesh(new THREE.SphereGeometry(), basic(red)));
  applyGreyscale(mesh);
  const { onBeforeRender } = mesh;
  const effect = new OutlineEffect(stage.renderer, { defaultThickness: 0.2, defaultColor: [0, 0, 1] });
  for (let frame = 0; frame < 20; frame++) effect.render(stage.scene, stage.camera);
  expect(mesh.onBeforeRender).toBe(onBeforeRender);
  expect([...new Set(stage.read().greens)].sort()).toEqual([0, 29, 76]);
  expect(stage.read().colorfulness).toBe(0);
});

test("StereoEffect's second view has the grey background too", async () => {
  const stage = createStage().lookFrom(0, 0, 4);
  stage.add(wall(basic(red))).position.y = 2;
  stage.renderer.setClearColor(colorOf([32, 96, 192]));
  stage.renderer.autoClear = false;
  applyGreyscale(stage.scene);
  const effect = new StereoEffect(stage.renderer);
  expectColumns(await stage.shoot({ render: () => effect.render(stage.scene, stage.camera) }), [88, 88]);
});

test.each([false, true])("NoirRenderer shows a Lensflare in grey, with antialias: %s", async (antialias) => {
  const stage = createStage({ size: [96, 96], antialias }).lookFrom(0, 0, 4);
  stage.scene.background = colorOf([20, 40, 80]);
  const flare = stage.add(new Lensflare());
  flare.addElement(new LensflareElement(solidTexture([200, 0, 0], THREE.NoColorSpace), 40, 0));
  const plain = await stage.shoot();
  expect(plain.at()[0]).toBeGreaterThan(200);
  expectFrame(await stage.shoot(passes.NoirRenderer(stage)), (_, x, y) => faded(plain.at(x, y)), 1);
});

test.each([false, true])(
  "a Lensflare shows under a look that needs a wide target, with antialias %s",
  async (antialias) => {
    const stage = createStage({ size: [96, 96], antialias }).lookFrom(0, 0, 4);
    stage.scene.background = new THREE.Color("white");
    stage
      .add(new Lensflare())
      .addElement(new LensflareElement(solidTexture([200, 0, 0], THREE.NoColorSpace), 40, 0));
    const surface = passes.NoirRenderer(stage, { contrast: 0.3 });
    expectFrame(await stage.shoot(surface), () => [255, 255, 255], 0);
    stage.scene.background.set("black");
    expect((await stage.shoot(surface)).at()[0]).toBeGreaterThan(30);
  },
);

test("a Lensflare follows its nearest handle", async () => {
  const stage = createStage({ size: [96, 96] }).lookFrom(0, 0, 4);
  const flare = stage.add(new Lensflare());
  flare.addElement(new LensflareElement(solidTexture([200, 0, 0], THREE.NoColorSpace), 40, 0));
  const plain = await stage.shoot();
  applyGreyscale(stage.scene);
  expectFrame(await stage.shoot(), (_, x, y) => faded(plain.at(x, y)), 1);
  expectPixel(stage.read().at(), 60, 2);
  applyGreyscale(flare, { intensity: 0 });
  expectFrame(await stage.shoot(), plain, 0);
});

test("GTAOPass gets the normals that it would without a handle", async () => {
  const stage = createStage();
  stillLife(stage);
  stage.scene.background = null;
  const pass = new GTAOPass(stage.scene, stage.camera, 48, 48);
  pass.output = GTAOPass.OUTPUT.Normal;
  const composer = threeComposer(stage, pass);
  const plain = await stage.shoot(composer);
  expect(plain.colorfulness).toBeGreaterThan(50);
  applyGreyscale(stage.scene, { contrast: 1, vignette: 1 });
  expectFrame(await stage.shoot(composer), plain, 0);
});

test("a depth material that is swapped onto a mesh keeps its packed depth", async () => {
  const stage = createStage();
  stage.add(wall(new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }))).rotateY(0.3);
  const plain = await stage.shoot();
  applyGreyscale(stage.scene);
  expectFrame(await stage.shoot(), plain, 0);
});

test("an environment map that is baked inside withoutGreyscale is in colour", async () => {
  const stage = createStage();
  const room = new THREE.Scene().add(
    new THREE.Mesh(new THREE.BoxGeometry(), basic(red, { side: THREE.BackSide })),
  );
  applyGreyscale(room);
  const generator = new THREE.PMREMGenerator(stage.renderer);
  stage.scene.environment = withoutGreyscale(() =>
    generator.fromScene(room, 0, 0.1, 100, { size: 16 }),
  ).texture;
  stage.add(wall(new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0 })));
  expectPixel((await stage.shoot()).at(), red, 3);
});

test("a member of a BatchedText gets one warning that says what to grey", async () => {
  const stage = createStage();
  const member = Object.assign(new Text(), { text: "H", font, color: "red", gpuAccelerateSDF: false });
  const batch = stage.add(Object.assign(new BatchedText(), { gpuAccelerateSDF: false }));
  batch.addText(member);
  applyGreyscale(member);
  await new Promise((resolve) => batch.sync(resolve));
  for (let frame = 0; frame < 2; frame++) await stage.shoot();
  expect(takeWarnings()).toEqual([expect.stringContaining("Grey the BatchedText instead")]);
});
