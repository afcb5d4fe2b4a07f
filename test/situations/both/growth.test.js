import * as THREE from "three";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { basic, red, wall } from "../../support/props.js";

describe.each(hosts)("$name", ({ createStage, applyGreyscale }) => {
  test("a frame reads each parent of a deep chain a few times, before and after dispose", async () => {
    const stage = await createStage({ size: [4, 4] });
    const template = wall(basic(red));
    const length = 300;
    let reads = 0;
    for (let i = 0, last = stage.scene; i < length; i++) {
      const mesh = template.clone();
      const parent = last.add(mesh);
      Object.defineProperty(mesh, "parent", { get: () => ++reads && parent });
      last = mesh;
    }
    const readsOfAFrame = async (expected) => {
      reads = 0;
      expectPixel((await stage.shoot()).at(), expected);
      return reads;
    };
    const plain = await readsOfAFrame(red);
    const handle = applyGreyscale(stage.scene);
    expect((await readsOfAFrame(76)) - plain).toBeLessThan(20 * length);
    handle.dispose();
    expect((await readsOfAFrame(red)) - plain).toBeLessThan(20 * length);
  });

  test("one intensity among many is a small upload", async () => {
    const stage = await createStage();
    const count = 40_000;
    const dot = new THREE.PlaneGeometry(2 / 3, 2);
    const mesh = stage.add(new THREE.InstancedMesh(dot, basic(red), count));
    mesh.instanceMatrix.array.fill(0);
    const shown = [5, 20_000, 39_999];
    for (const [i, index] of shown.entries())
      mesh.setMatrixAt(index, new THREE.Matrix4().makeTranslation((2 * i - 2) / 3, 0, 0));
    mesh.frustumCulled = false;
    mesh.boundingSphere = new THREE.Sphere();
    const handle = applyGreyscale(mesh);
    handle.setIntensityAt(shown[0], 0);
    expectColumns(await stage.shoot(), [red, 76, 76]);

    const glUploads = vi.spyOn(WebGL2RenderingContext.prototype, "texSubImage2D");
    const gpuUploads = vi.spyOn(GPUQueue.prototype, "writeTexture");
    handle.setIntensityAt(shown[0], 1);
    handle.setIntensityAt(shown[2], 0);
    expectColumns(await stage.shoot(), [76, 76, red]);
    const uploaded = [
      ...glUploads.mock.calls.map((call) => call[8]),
      ...gpuUploads.mock.calls.map((call) => call[1]),
    ];
    expect(uploaded.map((data) => data.byteLength)).toEqual([4096, 4096]);
  });
});
