// Unless a test says otherwise, the scene is white on white, so that only the lines show.

import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel, mean } from "../support/Frame.js";
import { cube, fold, inkOfRow, lineWidths, square, sum, white, whiteStage } from "../support/lines.js";
import { mounts } from "../support/mounts.js";
import {
  basic,
  bentBar,
  instancedColumns,
  leafTexture,
  picture,
  red,
  twoEyes,
  wall,
} from "../support/props.js";
import { takeWarnings } from "../support/warnings.js";

const { degToRad } = THREE.MathUtils;

describe.each(mounts)("$name", ({ host, mount }) => {
  test("an outline that starts later is drawn at once, and a look without one renders the scene once", async () => {
    const stage = await whiteStage(host.createStage);
    let draws = 0;
    stage.add(Object.assign(cube(), { onBeforeRender: () => draws++ }));
    const surface = mount(stage, {});
    expect([lineWidths(await stage.shoot(surface)), draws]).toEqual([[], 1]);
    surface.pass.setValues({ outline: 1, outlineSize: 7.5 });
    for (let i = 0; i < 2; i++) expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2, 2]);
  });

  test("an empty scene has no lines, at a fractional size too", async () => {
    const stage = await whiteStage(host.reuseStage, { size: [51, 51] });
    stage.renderer.setPixelRatio(1.25);
    expectFrame(await stage.shoot(mount(stage, presets.lineArt)), () => white, 0);
  });

  test("on a transparent canvas, an invisible mesh gives opaque lines of full width", async () => {
    const stage = await whiteStage(host.reuseStage, { alpha: true });
    stage.add(square(basic(red, { colorWrite: false })));
    const frame = await stage.shoot(mount(stage, { outline: 1, outlineSize: 7.5, inkColor: "blue" }));
    expectFrame(
      frame,
      (_, x, y) => y === 48 && ([23, 24, 71, 72].includes(x) ? [0, 0, 255, 255] : [0, 0, 0, 0]),
      0,
    );
  });

  test("a line can have its own colour, or the paper's where the picture is dark", async () => {
    const stage = await whiteStage(host.reuseStage);
    stage.add(cube(basic([0, 0, 0])));
    const surface = mount(stage, {
      outline: 1,
      outlineSize: 7.5,
      paperColor: 0xffffc0,
      pattern: "dots",
      outlineColor: "red",
    });
    const crossings = async () => {
      const frame = await stage.shoot(surface);
      return [frame.at(13, 48), frame.at(48, 48)].map((pixel) => pixel.slice(0, 3));
    };
    expect(await crossings()).toEqual([red, red]);
    surface.pass.setValues({ outlineColor: null, outlineInvert: true });
    expect(await crossings()).toEqual([
      [0, 0, 0],
      [255, 255, 192],
    ]);
  });
});

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes: { NoirRenderer } }) => {
  test("a handle ignores outline, with one warning", async () => {
    const stage = await whiteStage(reuseStage);
    stage.add(cube());
    applyGreyscale(stage.scene, { outline: 1 });
    expectFrame(await stage.shoot(), () => white, 0);
    expect(takeWarnings()).toEqual([expect.stringContaining("outline")]);
  });

  test("a crease is drawn by its angle alone, from any side and distance", async () => {
    const stage = await whiteStage(reuseStage, { size: [64, 64] });
    const surface = NoirRenderer(stage, { outline: 1 });
    for (const [degrees, outlineAngle, isDrawn] of [
      [33, 30, true],
      [27, 30, false],
      [12, 10, true],
      [80, 90, false],
      [80, 180, false],
    ]) {
      const sheet = stage.add(fold(degrees));
      surface.pass.outlineAngle = outlineAngle;
      for (const [x, y, z, roll] of [
        [0, 0, 3, 0],
        [1.5, 0, 3, 0.3],
        [-1, 2, 3, -0.6],
        [60, 90, 600, 0.1],
      ]) {
        stage.lookFrom(x, y, z).camera.rotateZ(roll);
        // The far views are narrow, so that a pixel is as small as in a large frame.
        Object.assign(stage.camera, { near: 0.01, far: 1e4, fov: z > 100 ? 2 : 20 }).updateProjectionMatrix();
        const frame = await stage.shoot(surface);
        const counts = new Set(Array.from({ length: 40 }, (_, row) => lineWidths(frame, 12 + row).length));
        expect([...counts], `${degrees} degrees, from ${[x, y, z]}`).toEqual([Number(isDrawn)]);
      }
      sheet.removeFromParent();
    }
  });

  test.each([false, true])(
    "a line is solid and keeps its width at any slant, with antialias %s",
    async (antialias) => {
      const stage = await whiteStage(reuseStage, { size: [180, 180], antialias });
      const surface = NoirRenderer(stage, { outline: 1 });
      const edge = new THREE.Group().add(wall(basic(white)).translateX(1));
      edge.scale.setScalar(5);
      for (const subject of [fold(45), edge]) {
        stage.scene.clear().add(subject);
        stage.camera.far = 100;
        stage.camera.updateProjectionMatrix();
        for (const [slant, width] of [
          [0, 2],
          [0, 3],
          [4, 2],
          [20, 4],
          [33, 3],
          [45, 2],
          [-45, 2],
          [-45, 3],
        ]) {
          // Without anti-aliasing, an exact diagonal is a multiple of 0.71 wide, and a crease can lie anywhere between pixels.
          const degrees = subject === edge || antialias ? slant : Math.min(44, Math.max(-44, slant));
          subject.rotation.z = degToRad(degrees);
          surface.pass.outlineSize = 2 * width;
          const frame = await stage.shoot(surface);
          const rows = Array.from({ length: 100 }, (_, i) => inkOfRow(frame, 40 + i));
          const widths = rows.map((row) => sum(row) * Math.cos(degToRad(degrees)));
          const label = `${width} pixels at ${degrees} degrees`;
          expect(Math.abs(mean(widths) - width), label).toBeLessThan(antialias ? 0.25 : 0.5);
          expect(Math.min(...rows.map((row) => Math.max(...row))), label).toBeGreaterThan(0.93);
          if (degrees === 4) expect(new Set(frame.greens).size > 8, label).toBe(antialias);
        }
      }
    },
  );

  test.each([false, true])(
    "a sphere has its silhouette and no crease, with antialias %s",
    async (antialias) => {
      const stage = (await whiteStage(reuseStage, { size: [240, 240], antialias })).lookFrom(0, 1.8, 2.4);
      stage.add(new THREE.Mesh(new THREE.SphereGeometry(0.9, 48, 24), basic(white)));
      const frame = await stage.shoot(NoirRenderer(stage, { outline: 1, outlineSize: 3 }));
      const radius = (120 * Math.tan(Math.asin(0.9 / 3))) / Math.tan(degToRad(20));
      const offCircle = (x, y) => Math.abs(Math.hypot(x - 119.5, y - 119.5) - radius);
      expectFrame(frame, (_, x, y) => offCircle(x, y) > 3 && white, 0);
      for (let y = 30; y < 210; y++) expect(lineWidths(frame, y)).toHaveLength(2);
    },
  );

  test("the thinnest line closes around a square at any rotation", async () => {
    const stage = await whiteStage(reuseStage);
    const subject = stage.add(square());
    const surface = NoirRenderer(stage, { outline: 1, outlineSize: 0 });
    for (const angle of [0, 0.05, 0.4, Math.PI / 4]) {
      subject.rotation.z = angle;
      const frame = await stage.shoot(surface);
      for (let i = 30; i < 66; i++) {
        const column = Array.from({ length: 96 }, (_, y) => frame.at(i, y)[1]);
        expect([
          lineWidths(frame, i).length,
          column.slice(0, 48).includes(0),
          column.slice(48).includes(0),
        ]).toEqual([2, true, true]);
      }
    }
  });

  test("a slow orbit changes the amount of ink only slowly", async () => {
    const stage = await whiteStage(reuseStage, { antialias: true });
    stage.add(cube());
    const surface = NoirRenderer(stage, { outline: 1, outlineSize: 7.5 });
    const inks = [];
    for (let step = 0; step < 8; step++) {
      stage.lookFrom(0.5 + 0.005 * step, 1.2, 3);
      inks.push(sum([...(await stage.shoot(surface)).greens].map((level) => 255 - level)));
    }
    expect(Math.max(...inks) / Math.min(...inks)).toBeLessThan(1.02);
  });

  test("the width follows the frame's short side", async () => {
    const stage = await whiteStage(reuseStage, { size: [48, 16] });
    stage.add(square());
    const surface = NoirRenderer(stage, { outline: 1 });
    for (const [side, width] of [
      [720, 2],
      [1080, 3],
      [1440, 4],
      [2160, 6],
    ]) {
      stage.camera.setViewOffset(side, side, side / 4 - 24, side / 2, 48, 16);
      expect(lineWidths(await stage.shoot(surface))).toEqual([width]);
    }
  });

  test("fog fades a line as it fades the nearer surface", async () => {
    const stage = await whiteStage(reuseStage);
    stage.add(square());
    const surface = NoirRenderer(stage, { outline: 1 });
    for (const [fog, level] of [
      [new THREE.Fog("white", 1, 4), 255],
      [new THREE.Fog("white", 4, 6), 127.5],
      [new THREE.FogExp2("white", 0.2), 255 * (1 - Math.exp(-1))],
    ]) {
      stage.scene.fog = fog;
      expectPixel((await stage.shoot(surface)).at(24, 48), level, 2);
    }
  });

  test("what is not solid has no lines and hides none", async () => {
    const stage = await whiteStage(reuseStage);
    stage.add(cube());
    const surface = NoirRenderer(stage, presets.lineArt);
    const alone = await stage.shoot(surface);
    const others = [
      new THREE.Sprite(new THREE.SpriteMaterial({ opacity: 0 })),
      square(basic(white, { transparent: true, opacity: 0.1 })),
      square(basic(white, { depthWrite: false })),
      square(new THREE.ShadowMaterial()),
      new THREE.Line(new THREE.PlaneGeometry(), new THREE.LineBasicMaterial()),
    ];
    for (const other of others) stage.add(other).position.set(0.3, 0.2, 2);
    expectFrame(await stage.shoot(surface), alone, 0);
  });

  test("cut-outs, skinning, instances and glass are outlined where they are drawn", async () => {
    const stage = await whiteStage(createStage);
    const surface = NoirRenderer(stage, { ...presets.lineArt, outlineAngle: 180, outlineParts: false });
    const glass = new THREE.MeshPhysicalMaterial({ transmission: 0.1 });
    for (const subject of [
      picture(leafTexture(), { alphaTest: 0.5 }),
      bentBar(basic(red)),
      instancedColumns(basic(red)).translateY(1),
      square(glass),
    ]) {
      stage.scene.clear().add(subject);
      const [plain, lines] = [await stage.shoot(), await stage.shoot(surface)];
      const isCovered = (x) => plain.at(x, 60)[2] < 255;
      const borders = Array.from({ length: 95 }, (_, x) => x).filter(
        (x) => isCovered(x) !== isCovered(x + 1),
      );
      expect(lineWidths(lines, 60).length, subject.type).toBe(borders.length);
      for (const x of borders) expect(Math.min(lines.at(x, 60)[1], lines.at(x + 1, 60)[1])).toBe(0);
      expectFrame(await stage.shoot(), plain, 0);
    }
  });

  test("tiles join with no seam, and each view of an ArrayCamera or a scissor has its own lines", async () => {
    const stage = (await whiteStage(createStage, { antialias: true })).lookFrom(0, 1, 3);
    const { renderer, camera } = stage;
    stage.add(cube());
    const surface = NoirRenderer(stage, { outline: 1, outlineSize: 8 });
    const whole = await stage.shoot(surface);
    renderer.setScissorTest(true);
    renderer.setScissor(0, 0, 48, 96);
    expectFrame(await stage.shoot(surface), (_, x, y) => x < 48 && whole.at(x, y), 8);
    renderer.setScissorTest(false);
    renderer.setSize(48, 48, false);
    for (const [left, top] of [
      [0, 0],
      [48, 48],
    ]) {
      camera.setViewOffset(96, 96, left, top, 48, 48);
      const tile = await stage.shoot(surface);
      const errors = [...tile.pixels()].map(([pixel, x, y]) =>
        Math.abs(pixel[1] - whole.at(left + x, 48 - top + y)[1]),
      );
      // Clipping a triangle to a tile can move its edges by a fraction of a pixel.
      expect([Math.max(...errors) < 64, mean(errors) < 0.3]).toEqual([true, true]);
    }
    renderer.setSize(192, 96, false);
    stage.camera = twoEyes(192, 96);
    expect(lineWidths(await stage.shoot(surface))).toEqual(Array(6).fill(2));
  });

  test("shadows are rendered once, and a hook that throws leaves the renderer and the materials as they were", async () => {
    const stage = await whiteStage(createStage);
    const { renderer } = stage;
    renderer.shadowMap.enabled = true;
    let [shadows, draws] = [0, 0];
    const mesh = stage.add(
      cube(new THREE.MeshLambertMaterial()),
      Object.assign(new THREE.DirectionalLight(), { castShadow: true }),
    );
    const ghost = stage.add(square(basic(red, { depthWrite: false })));
    Object.assign(mesh, { castShadow: true, receiveShadow: true, onBeforeShadow: () => shadows++ });
    const surface = NoirRenderer(stage, { outline: 1 });
    await stage.shoot(surface);
    expect(shadows).toBe(1);

    const { render } = renderer;
    mesh.castShadow = false;
    mesh.onBeforeRender = () => ++draws === 2 && JSON.parse("{");
    await expect(stage.shoot(surface)).rejects.toThrow(SyntaxError);
    expect([
      mesh.material.colorWrite,
      ghost.material.visible,
      renderer.render,
      renderer.getRenderTarget(),
      renderer.info.autoReset,
    ]).toEqual([true, true, render, null, true]);
  });
});

// Reversed depth comes last: it changes a camera that three shares among all its WebGPURenderers.
describe.each([{}, { antialias: true }, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
  "with %o",
  (parameters) => {
    test.each(hosts)(
      "on $name, lines are even under both cameras, and a tiled floor has none",
      async ({ createStage, passes: { NoirRenderer } }) => {
        const stage = await whiteStage(createStage, parameters);
        const subject = stage.add(cube());
        const surface = NoirRenderer(stage, { outline: 1, outlineSize: 7.5 });
        expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2, 2]);
        stage.lookFrom(0, 0, 4);
        expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2, 2]);

        subject.removeFromParent();
        stage.add(
          new THREE.Mesh(new THREE.PlaneGeometry(120, 120, 12, 12).rotateX(-Math.PI / 2), basic(white)),
        );
        Object.assign(stage.camera, { near: 0.01, far: 1e4 }).updateProjectionMatrix();
        for (const height of [0.15, 1, 20]) {
          stage.camera.position.y = height;
          stage.camera.lookAt(0, -1.6, 0);
          expectFrame(await stage.shoot(surface), (_, _x, y) => y < 88 && white, 0, `from ${height}`);
        }
      },
    );
  },
);
