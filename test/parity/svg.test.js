import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, frameOf, mean } from "../support/Frame.js";
import { mismatch, parseSVG, segmentsOf } from "../support/polylines.js";
import { basic } from "../support/props.js";

const meshOf = (geometry) => new THREE.Mesh(geometry, basic([255, 255, 255]));
const toPixels = (point, camera, { width, height }) => {
  const { x, y } = point.clone().project(camera);
  return new THREE.Vector2(width / 2 + (x * height) / 2, ((1 - y) * height) / 2);
};

/** The edges of a unit cube at the origin, by the number of their two faces that a camera sees. */
function cubeEdges(camera, size) {
  const edges = [[], [], []];
  for (const axis of [0, 1, 2]) {
    for (const signs of [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ]) {
      const middle = new THREE.Vector3();
      for (const [i, sign] of signs.entries()) middle.setComponent((axis + 1 + i) % 3, sign / 2);
      const seen = signs.filter((sign, i) => sign * camera.position.getComponent((axis + 1 + i) % 3) > 0.5);
      edges[seen.length].push(
        [-0.5, 0.5].map((end) => toPixels(middle.clone().setComponent(axis, end), camera, size)),
      );
    }
  }
  return edges;
}

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes }) => {
  const textOf = (stage, size, look) =>
    passes.NoirRenderer(stage, look).pass.renderSVG(stage.scene, stage.camera, size);
  const linesOf = async (...parameters) => parseSVG(await textOf(...parameters));

  test.each([
    [[2, 1.5, 3], { width: 200, height: 150 }],
    [[-2.9, 0.9, 1.7], { width: 150, height: 190 }],
    [[1.4, -2.6, -2.2], { width: 2048, height: 180 }],
  ])("a cube seen from %j is nine straight edges, each within half a pixel", async (position, size) => {
    const stage = (await reuseStage()).lookFrom(...position);
    stage.add(meshOf(new THREE.BoxGeometry()));
    const { silhouettes, inner, ghosts } = await linesOf(stage, size);
    const [, rim, creases] = cubeEdges(stage.camera, size);
    expect([silhouettes.map(({ length }) => length), segmentsOf(inner).length, ghosts]).toEqual([[7], 3, []]);
    expect(mismatch(segmentsOf(silhouettes), rim)).toBeLessThan(0.5);
    expect(mismatch(segmentsOf([...silhouettes, ...inner]), [...rim, ...creases])).toBeLessThan(0.5);
  });

  test("a cylinder's rim is one closed path across the tiles of the largest exact size, and the renderer and the camera are left alone", async () => {
    const stage = await createStage();
    stage.add(meshOf(new THREE.CylinderGeometry(0.8, 0.8, 1, 256).rotateX(Math.PI / 2)));
    const surface = passes.NoirRenderer(stage);
    const frame = await stage.shoot(surface);
    const stateOf = () =>
      JSON.stringify([
        stage.camera,
        stage.camera.projectionMatrix,
        stage.renderer.getRenderTarget(),
        stage.renderer.info.memory.textures,
      ]);
    const before = stateOf();
    const fractions = [];
    const { silhouettes, inner } = await linesOf(stage, {
      width: 2048,
      height: 200,
      onProgress: (fraction) => fractions.push(fraction),
    });
    expect([silhouettes.length, inner.length, fractions]).toEqual([1, 0, [1 / 3, 2 / 3, 1]]);
    expect(silhouettes[0].at(-1)).toBe(silhouettes[0][0]);
    const circle = new THREE.EllipseCurve(1024, 100, 80, 80).getPoints(200);
    expect(mismatch(segmentsOf(silhouettes), segmentsOf([circle]))).toBeLessThan(0.5);
    expect(stateOf()).toBe(before);
    expectFrame(await stage.shoot(surface), frame, 0);
  });

  test("the groups take their style from the look, and the scene's state is that of the call", async () => {
    const stage = await reuseStage();
    const [ghost, solid] = [1.5, 0.5].map((side) =>
      stage.add(Object.assign(meshOf(new THREE.PlaneGeometry(side, side)), { name: "secret" })),
    );
    applyGreyscale(ghost.translateZ(1), { opacity: 0.2 });
    const drawing = textOf(
      stage,
      { width: 540, height: 180 },
      { outline: 0, outlineSize: 4, outlineInnerSize: 0.5, inkColor: 0x102030 },
    );
    solid.translateX(9);
    const text = await drawing;
    const groups = [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("g")];
    expect(
      groups.map((group) =>
        ["id", "stroke", "stroke-width", "opacity"].map((name) => group.getAttribute(name)),
      ),
    ).toEqual([
      ["ghosts", "#102030", "1.5", "0.4"],
      ["inner", "#102030", "1", null],
      ["silhouettes", "#102030", "2", null],
    ]);
    expect(text).not.toContain("secret");
    const squareOf = (half) =>
      segmentsOf([
        [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
          [-1, -1],
        ].map(([x, y]) => new THREE.Vector2(270 + x * half, 90 + y * half)),
      ]);
    const { ghosts, silhouettes } = parseSVG(text);
    expect(mismatch(segmentsOf(ghosts), squareOf(67.5))).toBeLessThan(0.5);
    expect(mismatch(segmentsOf(silhouettes), squareOf(22.5))).toBeLessThan(0.5);
  });

  test("fog and outlineObjects leave lines out", async () => {
    const stage = await reuseStage();
    stage.camera.position.z = 1;
    stage.scene.fog = new THREE.Fog("white", 0, 4);
    const meshes = [
      [-0.6, -0.5],
      [0, -1.5],
      [0.6, 0],
    ].map(([x, z]) => stage.add(meshOf(new THREE.PlaneGeometry(0.4, 0.4)).translateX(x).translateZ(z)));
    const { silhouettes } = await linesOf(
      stage,
      { width: 100, height: 100 },
      { outlineObjects: meshes.slice(0, 2) },
    );
    expect(silhouettes.map((line) => Math.round(Math.max(...line.map(({ x }) => x))))).toEqual([30]);
  });

  test("the browser draws the SVG as the still shows it", async () => {
    const stage = (await reuseStage()).lookFrom(2, 1.5, 4);
    stage.scene.background = new THREE.Color("white");
    stage.add(
      meshOf(new THREE.TorusKnotGeometry(0.7, 0.2, 200, 32)),
      meshOf(new THREE.BoxGeometry(2, 0.3, 1)),
    );
    const size = { width: 360, height: 300 };
    const { pass } = passes.NoirRenderer(stage, {
      ...presets.lineArt,
      outlineSize: 3,
      outlineInnerSize: 1,
      samples: 4,
    });
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(await pass.renderSVG(stage.scene, stage.camera, size))}`;
    await image.decode();
    const context = Object.assign(new OffscreenCanvas(size.width, size.height).getContext("2d"), {
      fillStyle: "white",
    });
    context.fillRect(0, 0, size.width, size.height);
    context.drawImage(image, 0, 0);
    const [drawn, still] = [context.canvas, await pass.renderStill(stage.scene, stage.camera, size)].map(
      (canvas) => frameOf(canvas).greens,
    );
    const ink = mean(still.map((level) => 255 - level));
    expect(ink).toBeGreaterThan(5);
    expect(mean(still.map((level, i) => Math.abs(level - drawn[i]))) / ink).toBeLessThan(0.15);
  });

  test("a drawing that is all edges is refused", async () => {
    const stage = await reuseStage();
    const { count } = stage.add(
      new THREE.InstancedMesh(new THREE.PlaneGeometry(0.002, 2), basic([255, 255, 255]), 4000),
    );
    for (let i = 0; i < count; i++)
      stage.scene.children[0].setMatrixAt(i, new THREE.Matrix4().makeTranslation(0.004 * i - 8, 0, 0));
    await expect(textOf(stage, { width: 16384, height: 2048 })).rejects.toThrow(/too many lines/);
  });

  test("bad sizes are refused as a still's are", async () => {
    const stage = await reuseStage();
    await expect(textOf(stage, { width: 0.5, height: 8 })).rejects.toThrow(TypeError);
    await expect(textOf(stage, { width: 16385, height: 8 })).rejects.toThrow(RangeError);
  });
});
