// A still shows what the screen shows, also for things that follow the camera or are sized in pixels.
import * as THREE from "three";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel, frameOf } from "../../support/Frame.js";
import { basic, red, threeVersion, wall } from "../../support/props.js";

const { isNodeHost } = hosts[0];
const nodes = isNodeHost && (await import("three/webgpu"));
const { Line2 } = await (isNodeHost
  ? import("three/addons/lines/webgpu/Line2.js")
  : import("three/addons/lines/Line2.js"));
const LineMaterial = isNodeHost
  ? nodes.Line2NodeMaterial
  : (await import("three/addons/lines/LineMaterial.js")).LineMaterial;
const { Reflector } = await import("three/addons/objects/Reflector.js");

/** One tile, and two tiles that meet in the middle. */
const widths = [160, 2400];
const countLit = (length, pixelAt) =>
  Array.from({ length }, (_, i) => pixelAt(i)[1] > 128).filter(Boolean).length;

function createMirror() {
  const geometry = new THREE.PlaneGeometry(99, 99);
  if (!isNodeHost) return new Reflector(geometry, { color: new THREE.Color(0.5, 0.5, 0.5), multisample: 0 });
  const colorNode = nodes.TSL.reflector({ bounces: false });
  return new THREE.Mesh(geometry, new nodes.MeshBasicNodeMaterial({ colorNode })).add(colorNode.target);
}

describe.each(hosts)("$name", ({ createStage, reuseStage, passes }) => {
  const stillOf = async (stage, width, height, options) =>
    frameOf(
      await passes
        .NoirRenderer(stage)
        .pass.renderStill(stage.scene, stage.camera, { width, height, ...options }),
    );

  // The reflector() of three 0.186 does not follow a camera's view offset, and so is right only in a single tile.
  test.each(isNodeHost && threeVersion === 186 ? widths.slice(0, 1) : widths)(
    "a mirror has its reflection at a width of %i, and more stills allocate nothing",
    async (width) => {
      const stage = (await createStage()).lookFrom(0, 0, 5);
      // The wall is behind the camera, left of its axis.
      stage.add(
        createMirror(),
        wall(basic(red, { side: THREE.DoubleSide }))
          .translateZ(6)
          .translateX(-1),
      );
      await stage.shoot();
      const counts = [];
      for (let i = 0; i < 3; i++) {
        const still = await stillOf(stage, width, 64);
        expectPixel(still.at(width / 2 - 8), 76, 2);
        expectPixel(still.at(width / 2 + 8), 0);
        counts.push(stage.renderer.info.memory.textures);
      }
      expect(counts[2]).toBe(counts[0]);
      expectPixel((await stage.shoot()).at(20), red, 2);
    },
  );

  test.each(widths)(
    "wide lines and points keep their share of the picture at a width of %i",
    async (width) => {
      const stage = await reuseStage({ size: [80, 40] });
      stage.renderer.setPixelRatio(2);
      const material = new LineMaterial({ linewidth: 4 });
      for (const ends of [
        [0.5, -1, 0, 0.5, 1, 0],
        [-0.5, -0.5, 0, 0.9, -0.5, 0],
      ])
        stage.add(new Line2(new LineGeometry().setPositions(ends), material));
      const size = { size: 3, sizeAttenuation: false };
      const point = isNodeHost
        ? new THREE.Sprite(new nodes.PointsNodeMaterial({ ...size, positionNode: nodes.TSL.vec3(0) }))
        : new THREE.Points(
            new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]),
            new THREE.PointsMaterial(size),
          );
      stage.add(point).position.set(0, 0.5, 0);
      await stage.shoot();

      // The still is four times the canvas's height.
      const still = await stillOf(stage, width, 160);
      expect(countLit(width, (x) => still.at(x, 80))).toBe(16);
      expect(countLit(80, (y) => still.at(width / 2, y))).toBe(16);
      expect(countLit(width / 2 + 20, (x) => still.at(x, 120))).toBe(12);
      expect([stage.renderer.getPixelRatio(), material.resolution?.y ?? 40]).toEqual([2, 40]);
    },
  );

  test("a camera that moves between tiles leaves no seam, and keeps its new place", async () => {
    const stage = await reuseStage();
    stage.add(wall(basic(red)));
    const still = await stillOf(stage, 2400, 16, { onProgress: () => stage.camera.translateX(5) });
    expectFrame(still, (_, x) => (Math.abs(x - 1199.5) < 8 ? [76, 76, 76] : [0, 0, 0]), 1);
    expect(stage.camera.position.x).toBe(10);
  });

  const size = { width: 2400, height: 8 };
  test.each([
    ["a still", "before", (noir, { scene, camera }) => noir.renderStill(scene, camera, size)],
    [
      "a still",
      "meanwhile",
      (noir, { scene, camera }, onProgress) => noir.renderStill(scene, camera, { ...size, onProgress }),
    ],
    ["an SVG", "before", (noir, { scene, camera }) => noir.renderSVG(scene, camera, size)],
    [
      "an SVG",
      "meanwhile",
      (noir, { scene, camera }, onProgress) => noir.renderSVG(scene, camera, { ...size, onProgress }),
    ],
    ["a LUT", "before", (noir) => noir.renderLUT()],
  ])("%s is rejected if the GPU is lost %s", async (_, when, render) => {
    const stage = await createStage();
    const { renderer } = stage;
    vi.spyOn(console, "log").mockImplementation(() => {});
    renderer.onDeviceLost = () => {};
    await stage.shoot();
    const { device, gl = renderer.getContext() } = renderer.backend ?? {};
    const lose = () => (device ? device.destroy() : gl.getExtension("WEBGL_lose_context")?.loseContext());
    if (when === "before") lose();
    await expect(render(passes.NoirRenderer(stage).pass, stage, lose)).rejects.toThrow(/was lost/);
    // three reports the shaders that it could not link.
    console.error.mockClear();
  });

  test.runIf(isNodeHost)("a render bundle follows the camera after a still", async () => {
    const stage = await createStage();
    stage.add(new nodes.BundleGroup().add(wall(basic(red))));
    const surface = passes.NoirRenderer(stage);
    await stage.shoot(surface);
    expectPixel((await stillOf(stage, 64, 64)).at(), 76);
    stage.camera.translateX(5);
    expectPixel((await stage.shoot(surface)).at(), 0);
  });

  test.runIf(isNodeHost).each(["screenUV", "viewportUV"])(
    "a background of %s is one gradient across tiles",
    async (name) => {
      const stage = await createStage();
      const { TSL } = nodes;
      stage.scene.backgroundNode = TSL.vec3(TSL.sRGBTransferEOTF(TSL.vec3(TSL[name].y)));
      for (const height of [2400, 64]) {
        const still = await stillOf(stage, 8, height);
        expectFrame(still, (_, _x, y) => [255 * (1 - (y + 0.5) / height)], 1);
      }
    },
  );

  test.runIf(!isNodeHost && threeVersion >= 182)(
    "a renderer's output buffer tone maps a still's background too",
    async () => {
      const stage = await createStage({ outputBufferType: THREE.HalfFloatType });
      stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
      stage.scene.background = new THREE.Color("white");
      stage.add(wall(basic(red, { transparent: true, opacity: 0.5 }))).scale.x = 0.5;
      const shown = await stage.shoot(passes.NoirRenderer(stage));
      const still = await stillOf(stage, 48, 48);
      expectPixel(still.at(2), 226);
      expectFrame(still, shown, 1);
    },
  );
});
