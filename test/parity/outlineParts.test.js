// Lines between parts, the two weights, and the choice of objects.
import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../support/compiles.js";
import { expectFrame } from "../support/Frame.js";
import { cube, fold, inkOfRow, lineWidths, square, sum, white, whiteStage } from "../support/lines.js";
import { mounts } from "../support/mounts.js";
import { basic, batchedColumns, inColumns, instancedColumns, wall } from "../support/props.js";

/** Lines of two pixels, on a stage of 96. */
const lines = { outline: 1, outlineSize: 7.5 };

function twoMaterials() {
  const geometry = new THREE.PlaneGeometry(2, 2, 3, 1);
  for (const i of [0, 1, 2]) geometry.addGroup(6 * i, 6, i % 2);
  return new THREE.Mesh(geometry, [basic(white), basic(white)]);
}

/** Each fills the view with three flush columns. */
const assemblies = {
  meshes: () => new THREE.Group().add(...inColumns(Array(3).fill(basic(white)).map(wall))),
  instances: () => instancedColumns(basic(white)),
  "members of a batch": () => batchedColumns(basic(white)),
  "groups of one mesh": twoMaterials,
};

describe.each(mounts)("$name", ({ host, mount }) => {
  test("flush parts get a line only with outlineParts, and inner lines have their own width", async () => {
    const stage = await whiteStage(host.reuseStage);
    stage.add(assemblies.meshes()).scale.setScalar(0.75);
    const surface = mount(stage, { outline: 1, outlineSize: 7.5 });
    expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2]);
    const compiles = countCompiles();
    surface.pass.setValues({ outlineParts: true, outlineInnerSize: 0.5 });
    expect(lineWidths(await stage.shoot(surface))).toEqual([2, 1, 1, 2]);
    surface.pass.outlineObjects = [stage.scene.children[0].children[0]];
    expect(lineWidths(await stage.shoot(surface))).toEqual([2, 1]);
    expect(compiles()).toBe(0);
  });
});

describe.each(hosts)("$name", ({ reuseStage, createStage, passes: { NoirRenderer } }) => {
  test.each(Object.keys(assemblies))("%s are parts", async (name) => {
    const stage = await whiteStage(reuseStage);
    stage.add(assemblies[name]()).scale.z = 1e-6;
    const surface = NoirRenderer(stage, lines);
    expect(lineWidths(await stage.shoot(surface))).toEqual([]);
    surface.pass.outlineParts = true;
    const frame = await stage.shoot(surface);
    expectFrame(frame, (_, x) => ([31, 32, 63, 64].includes(x) ? [0] : [255]), 0);
  });

  test("no two neighbours among a thousand instances are taken for one part", async () => {
    const stage = await whiteStage(reuseStage, { size: [512, 512] });
    const tiles = stage.add(
      new THREE.InstancedMesh(new THREE.PlaneGeometry(1 / 16, 1 / 16), basic(white), 1024),
    );
    for (let i = 0; i < 1024; i++)
      tiles.setMatrixAt(
        i,
        new THREE.Matrix4().makeTranslation(((i % 32) - 15.5) / 16, ((i >> 5) - 15.5) / 16, 0),
      );
    const frame = await stage.shoot(
      NoirRenderer(stage, { outline: 1, outlineSize: 1.4, outlineParts: true }),
    );
    for (let cell = 0; cell < 32; cell++) {
      for (let border = 16; border < 512; border += 16)
        expect([frame.at(border, 16 * cell + 8)[1], frame.at(16 * cell + 8, border)[1]]).toEqual([0, 0]);
    }
  });

  test("a silhouette inside a shape tapers to the inner width as its step vanishes", async () => {
    const stage = await whiteStage(reuseStage, { size: [360, 360], antialias: true });
    // The flap touches the wall at its foot, and leans out by a fifth of the frame at its top.
    const flap = stage.add(square(), wall(basic(white)));
    for (const corner of [0, 1]) flap.geometry.attributes.position.setZ(corner, 0.4);
    const frame = await stage.shoot(
      NoirRenderer(stage, { outline: 1, outlineSize: 6, outlineInnerSize: 1 / 3 }),
    );
    const widths = Array.from({ length: 150 }, (_, i) => sum(inkOfRow(frame, 110 + i)) / 2);
    expect(widths[0]).toBeLessThan(2.7);
    expect(widths.at(-1)).toBeCloseTo(6, 1);
    for (let i = 1; i < widths.length; i++)
      expect(widths[i] - widths[i - 1]).toSatisfy((change) => change > -0.02 && change < 0.15);
  });

  test("a thin anti-aliased line is lighter, and a thin aliased one is a pixel wide", async () => {
    for (const [antialias, expected] of [
      [true, 0.5],
      [false, 1],
    ]) {
      const stage = await whiteStage(reuseStage, { antialias });
      stage.add(fold(60)).scale.setScalar(0.1);
      const surface = NoirRenderer(stage, { ...lines, outlineInnerSize: 0.25 });
      expect(sum(inkOfRow(await stage.shoot(surface), 48))).toBeCloseTo(expected, 1);
    }
  });

  test("an object that is not outlined hides lines, and gets none along that edge", async () => {
    const stage = await whiteStage(reuseStage);
    const [hero, screen] = [new THREE.Group().add(square()), square().translateX(0.5).translateZ(1)];
    stage.add(hero, screen);
    const outlineObjects = [hero];
    const surface = NoirRenderer(stage, { ...lines, outlineObjects });
    expectFrame(await stage.shoot(surface), (_, x, y) => y === 48 && [[23, 24].includes(x) ? 0 : 255], 0);
    outlineObjects.push(screen);
    expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2]);
    outlineObjects.length = 0;
    expectFrame(await stage.shoot(surface), () => white, 0);
    expect(() => surface.pass.setValues({ outlineObjects: [hero, 3] })).toThrow(
      "outlineObjects[1] must be an Object3D",
    );
  });

  test("smooth vertex normals hide a facet of up to about 15 degrees more than outlineAngle", async () => {
    const stage = await whiteStage(reuseStage);
    const surface = NoirRenderer(stage, lines);
    for (const [degrees, isSmooth, count] of [
      [43, true, 0],
      [51, true, 1],
      [34, false, 1],
    ]) {
      const sheet = fold(degrees);
      if (isSmooth) sheet.geometry.computeVertexNormals();
      if (isSmooth) for (const i of [1, 4]) sheet.geometry.attributes.normal.setXYZ(i, 0, 0, 1);
      stage.scene.clear().add(sheet);
      sheet.scale.setScalar(0.1);
      expect(lineWidths(await stage.shoot(surface)), `${degrees}`).toHaveLength(count);
    }
  });

  test("prepare and compileAsync cover the outlines' shaders, and a steady frame allocates nothing", async () => {
    const stage = await whiteStage(createStage);
    const { renderer, scene, camera } = stage;
    stage.add(cube());
    const surface = NoirRenderer(stage, { outlineSize: 7.5 });
    surface.pass.prepare({ outline: 1 });
    await stage.shoot(surface);
    const late = stage.add(square(new THREE.MeshMatcapMaterial({ transparent: true })));
    await renderer.compileAsync(scene, camera);
    const [compiles, { version }] = [countCompiles(), late.material];
    await stage.shoot(surface);
    compiles();
    surface.pass.outline = 1;
    await stage.shoot(surface);
    const memory = { ...renderer.info.memory };
    expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2, 2]);
    expect([compiles(), late.material.version, renderer.info.memory]).toEqual([0, version, memory]);
  });
});
