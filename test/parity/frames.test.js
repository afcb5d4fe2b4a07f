// A frame is one view's whole picture.
import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { expectFrame } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { basic, colorOf, twoEyes } from "../support/props.js";
import { looked } from "../support/referenceLook.js";

const flat = [128, 128, 128];

describe.each(lookMounts)("$name", ({ host, mount }) => {
  /** A mesh below, and the background above. */
  async function flatStage(size, create = host.reuseStage) {
    const stage = await create({ size });
    stage.scene.background = colorOf(flat);
    stage.add(new THREE.Mesh(new THREE.PlaneGeometry(40, 20), basic(flat))).translateY(-10);
    return stage;
  }

  /** A composer hands a pass no camera. */
  function mountWithCamera(stage, options) {
    const surface = mount(stage, options);
    if (!host.isNodeHost && "camera" in surface.pass) surface.pass.camera = stage.camera;
    return surface;
  }

  test("each eye has its own vignette, about its own line of sight", async () => {
    const stage = await flatStage([96, 48], host.createStage);
    stage.camera = twoEyes(96, 48);
    const linesOfSight = [0.2, -0.2];
    for (const [i, eye] of stage.camera.cameras.entries()) {
      // This shifts the picture by a tenth of its width.
      eye.filmOffset =
        -linesOfSight[i] * eye.getFilmWidth() * Math.tan(THREE.MathUtils.degToRad(eye.fov / 2));
      eye.updateProjectionMatrix();
    }
    const frame = await stage.shoot(mountWithCamera(stage, { vignette: 1 }));
    const uvOf = (x, y) => [((x % 48) + 0.5) / 48 - linesOfSight[Math.floor(x / 48)] / 2, (y + 0.5) / 48];
    expectFrame(frame, (_, x, y) => looked(flat, { vignette: 1 }, uvOf(x, y)), 1);
  });

  test("both eyes have the same grain and wear", async () => {
    const stage = await flatStage([96, 48], host.createStage);
    stage.camera = twoEyes(96, 48);
    const frame = await stage.shoot(
      mountWithCamera(stage, { grain: 1, grainSize: 30, scratches: 1, seed: 4 }),
    );
    expect(new Set(frame.greens).size).toBeGreaterThan(50);
    expectFrame(frame, (_, x, y) => frame.at((x + 48) % 96, y), 2);
  });

  test("the tiles of a capture join into one picture", async () => {
    const look = {
      vignette: 1,
      vignetteCenter: [0.4, 0.7],
      grain: 0.5,
      grainSize: 30,
      dust: 1,
      scratches: 1,
      seed: 2,
    };
    const whole = (await flatStage([64, 64])).lookFrom(0, 0, 4);
    const expected = await whole.shoot(mountWithCamera(whole, look));

    const stage = (await flatStage([32, 32])).lookFrom(0, 0, 4);
    const surface = mountWithCamera(stage, look);
    for (const [left, top] of [
      [0, 0],
      [32, 0],
      [0, 32],
      [32, 32],
    ]) {
      stage.camera.setViewOffset(64, 64, left, top, 32, 32);
      expectFrame(await stage.shoot(surface), (_, x, y) => expected.at(left + x, 32 - top + y), 2);
    }
  });
});
