// A stereo session on iwer's emulated headset.
import { metaQuest3, XRDevice } from "iwer";
import * as THREE from "three";
import { applyGreyscale, GreyscaleMaterial, NoirPass, NoirRenderer } from "three-noir";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { expectFrame, expectPixel, readWebGL } from "../support/Frame.js";
import { basic, colorOf, red, threeVersion } from "../support/props.js";
import { looked } from "../support/referenceLook.js";
import { createStage } from "../support/webglHosts.js";

const flat = [128, 128, 128];

beforeAll(() => {
  const device = new XRDevice(metaQuest3, { stereoEnabled: true });
  device.installRuntime({ forceInstall: true });
});

async function enterXR(mode = "immersive-vr", parameters = {}) {
  // The emulator draws to the canvas, and stretches it over the window.
  const stage = createStage({ ...parameters, size: [innerWidth, innerHeight] }).lookFrom(0, 0, 0);
  const { renderer } = stage;
  document.body.append(renderer.domElement);
  renderer.xr.enabled = true;
  renderer.xr.setReferenceSpaceType("local");
  const session = await navigator.xr.requestSession(mode);
  await renderer.xr.setSession(session);
  onTestFinished(async () => {
    renderer.setAnimationLoop(null);
    await session.end();
    renderer.domElement.remove();
  });

  const shoot = (render = () => renderer.render(stage.scene, stage.camera)) =>
    new Promise((resolve) =>
      renderer.setAnimationLoop(() => {
        render();
        renderer.setAnimationLoop(null);
        resolve(readWebGL(renderer.getContext()));
      }),
    );
  const addWall = (material) =>
    stage.add(new THREE.Mesh(new THREE.PlaneGeometry(40, 40), material).translateZ(-2));
  return { ...stage, shoot, addWall };
}

/** Where a pixel lies on its own eye's frame. The emulated eyes look straight ahead. */
function eyeUV(x, y, { width, height }) {
  const eyeWidth = Math.floor(width / 2);
  return [((x % eyeWidth) + 0.5) / eyeWidth, (y + 0.5) / height];
}

function expectVignettes(frame, tolerance = 1) {
  expectFrame(
    frame,
    (_, x, y) => y % 16 === 0 && looked(flat, { vignette: 1 }, eyeUV(x, y, frame)),
    tolerance,
  );
}

function expectSameGrain(frame) {
  const eyeWidth = Math.floor(frame.width / 2);
  expect(new Set(frame.greens).size).toBeGreaterThan(50);
  expectFrame(frame, (_, x, y) => x < eyeWidth && y % 16 === 0 && frame.at(x + eyeWidth, y), 2);
}

test("a handle gives each eye its vignette, and both the same grain", async () => {
  const { scene, shoot, addWall } = await enterXR();
  scene.background = colorOf(flat);
  addWall(basic(flat)).translateY(20);
  const handle = applyGreyscale(scene, { vignette: 1 });
  expectVignettes(await shoot());
  handle.setValues({ vignette: 0, grain: 1, grainSize: 8 });
  expectSameGrain(await shoot());
});

test("each eye sees a region from its own place", async () => {
  const { renderer, shoot, addWall } = await enterXR();
  const region = new THREE.Sphere(new THREE.Vector3(0.3, 0.2, -2), 0.1);
  applyGreyscale(addWall(basic(red)), { region, lift: 0.2 });
  const frame = await shoot();
  const { cameras } = renderer.xr.getCamera();
  expect(cameras).toHaveLength(2);
  for (const eye of cameras) {
    const pixelAt = (offset) => {
      const { x, y } = region.center
        .clone()
        .setX(region.center.x + offset)
        .project(eye);
      return frame.at(
        Math.floor(eye.viewport.x + ((x + 1) / 2) * eye.viewport.width),
        Math.floor(((y + 1) / 2) * frame.height),
      );
    };
    for (const [offset, expected] of [
      [-0.125, red],
      [-0.075, 112],
      [0.075, 112],
      [0.125, red],
    ])
      expectPixel(pixelAt(offset), expected);
  }
});

test("a ghost is one layer in both eyes", async () => {
  const { scene, shoot, addWall } = await enterXR();
  addWall(basic(red));
  addWall(basic([0, 255, 0])).translateZ(-1);
  applyGreyscale(scene, { opacity: 0.5 });
  expectFrame(await shoot(), (_, __, y) => y % 16 === 0 && [38, 38, 38], 1);
});

test("GreyscaleMaterial is lit alike in both eyes", async () => {
  const { shoot, addWall } = await enterXR();
  addWall(new GreyscaleMaterial({ color: "red", lightDirection: [0, 0, -1], lightAmbient: 0 }));
  expectFrame(await shoot(), (_, __, y) => y % 16 === 0 && [85, 85, 85], 1);
});

test("NoirRenderer gives each eye its vignette, and both the same grain", async () => {
  const { renderer, scene, camera, shoot, addWall } = await enterXR();
  addWall(basic(flat));
  const noir = new NoirRenderer(renderer, { vignette: 1 });
  expectVignettes(await shoot(() => noir.render(scene, camera)));
  noir.setValues({ vignette: 0, grain: 1, grainSize: 8 });
  expectSameGrain(await shoot(() => noir.render(scene, camera)));
});

test("each eye gets the outlines of its own view", async () => {
  const { renderer, scene, camera, shoot, addWall } = await enterXR();
  addWall(basic([255, 0, 0])).scale.setScalar(0.02);
  const noir = new NoirRenderer(renderer, { lift: 1, outline: 1 });
  const [plain, lines] = [await shoot(), await shoot(() => noir.render(scene, camera))];
  const columns = Array.from({ length: plain.width - 1 }, (_, x) => x);
  const borders = columns.filter((x) => plain.at(x)[0] !== plain.at(x + 1)[0]);
  expect(borders).toHaveLength(4);
  for (const x of borders) expect(Math.min(lines.at(x)[1], lines.at(x + 1)[1])).toBe(0);
});

test.runIf(threeVersion >= 182)("NoirPass in setEffects gives each eye its vignette", async () => {
  const { renderer, shoot, addWall } = await enterXR("immersive-vr", {
    outputBufferType: THREE.HalfFloatType,
  });
  addWall(basic(flat));
  renderer.setEffects([new NoirPass({ vignette: 1 })]);
  expectVignettes(await shoot());
});

test("in passthrough AR the background stays clear, under a handle and under NoirRenderer", async () => {
  const { renderer, scene, camera, shoot, addWall } = await enterXR("immersive-ar", { alpha: true });
  scene.background = new THREE.Color("blue");
  addWall(basic(red)).translateY(20);
  const look = { lift: 0.2, grain: 0.001 };
  const noir = new NoirRenderer(renderer, look);
  const frames = [await shoot(() => noir.render(scene, camera))];
  applyGreyscale(scene, look);
  frames.push(await shoot());
  for (const frame of frames) {
    expectPixel(frame.at(20, 20), [0, 0, 0, 0], 0);
    expectPixel(frame.at(20, frame.height - 20), [112, 112, 112, 255]);
  }
});
