import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { Refractor } from "three/addons/objects/Refractor.js";
import { Water } from "three/addons/objects/Water.js";
import { Water as FlowingWater } from "three/addons/objects/Water2.js";
import { applyGreyscale } from "three-noir";
import { describe, expect, test } from "vitest";
import { expectFrame, expectPixel } from "../../support/Frame.js";
import { basic, halfRed, red, solidTexture } from "../../support/props.js";
import { looked, uvOf } from "../../support/referenceLook.js";
import { passes, reuseStage } from "../../support/webglHosts.js";

const neutral = {
  color: new THREE.Color(0.5, 0.5, 0.5),
  textureWidth: 64,
  textureHeight: 64,
  multisample: 0,
};
const flatNormals = () => solidTexture([128, 128, 255], THREE.NoColorSpace);

/** The surface fills the view, inside a red room. */
function inRedRoom(create) {
  const stage = reuseStage({ size: [64, 64] }).lookFrom(0, 4, 0.1);
  const room = stage.add(
    new THREE.Mesh(new THREE.BoxGeometry(20, 20, 20), basic(red, { side: THREE.BackSide })),
  );
  stage.add(create(new THREE.PlaneGeometry(8, 8))).rotateX(-Math.PI / 2);
  return { stage, room };
}

const mirrors = {
  Reflector: (geometry) => new Reflector(geometry, neutral),
  Refractor: (geometry) => new Refractor(geometry, neutral),
};

describe.each(Object.keys(mirrors))("a %s", (name) => {
  test("shows an exempt object in colour, and fades the rest once", async () => {
    const { stage, room } = inRedRoom(mirrors[name]);
    applyGreyscale(stage.scene, { intensity: 0.5 });
    expectPixel((await stage.shoot()).at(), halfRed);
    applyGreyscale(stage.scene, { intensity: 1 });
    expectPixel((await stage.shoot()).at(), 76);
    applyGreyscale(room, { intensity: 0 });
    expectPixel((await stage.shoot()).at(), red);
  });

  test("shows a ghost as one layer, at its own opacity", async () => {
    const { stage, room } = inRedRoom(mirrors[name]);
    room.add(room.clone()).children[0].scale.setScalar(1.5);
    room.material.setValues({ transparent: true, opacity: 0.5 });
    room.children[0].visible = false;
    const expected = (await stage.shoot()).at();
    Object.assign(room.material, { transparent: false, opacity: 1, needsUpdate: true });
    room.children[0].visible = true;
    applyGreyscale(room, { saturation: 1, opacity: 0.5 });
    expectPixel((await stage.shoot()).at(), expected);
  });

  test("has the look once, with the vignette where the frame has it", async () => {
    const { stage } = inRedRoom(mirrors[name]);
    const look = {
      contrast: 0.6,
      exposure: 1,
      vignette: 0.6,
      vignetteCenter: [0.3, 0.6],
      shadowTint: 0xffc896,
    };
    applyGreyscale(stage.scene, look);
    const frame = await stage.shoot();
    expectFrame(frame, (_, x, y) => looked(red, look, uvOf(x, y, frame)), 2);
  });
});

const waters = {
  Water: (geometry) => new Water(geometry, { ...neutral, waterNormals: flatNormals(), waterColor: "teal" }),
  Water2: (geometry) =>
    new FlowingWater(geometry, {
      ...neutral,
      color: 0xc0ffff,
      normalMap0: flatNormals(),
      normalMap1: flatNormals(),
    }),
};

test.each(Object.keys(waters))("%s is grey, but for an exempt object in it", async (name) => {
  const { stage, room } = inRedRoom(waters[name]);
  applyGreyscale(stage.scene);
  expect((await stage.shoot()).colorfulness).toBe(0);
  applyGreyscale(room, { intensity: 0 });
  const [r, g, b] = (await stage.shoot()).at();
  expect([r - g > 15, g]).toEqual([true, b]);
});

test.each([...Object.entries(mirrors), ...Object.entries(waters)])(
  "under a sole handle, a tinted %s shows what a pass would",
  async (_, create) => {
    const { stage } = inRedRoom(create);
    stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
    stage.scene.children[1].material.uniforms.color?.value.set("gold");
    const look = { contrast: 0.5, exposure: 1, vignette: 0.5 };
    const expected = await stage.shoot(passes.NoirRenderer(stage, look));
    applyGreyscale(stage.scene, look);
    await stage.shoot();
    expectFrame(await stage.shoot(), expected, 2);
  },
);
