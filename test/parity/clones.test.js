import * as THREE from "three";
import * as SkeletonUtils from "three/addons/utils/SkeletonUtils.js";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectCollected } from "../support/collection.js";
import { expectColumns, expectPixel } from "../support/Frame.js";
import { basic, bentBar, halfRed, inColumns, instancedColumns, red, wall } from "../support/props.js";
import { takeWarnings } from "../support/warnings.js";

describe.each(hosts)("$name", ({ reuseStage, applyGreyscale }) => {
  test("a clone has a handle of its own, with the same options, in its children too", async () => {
    const stage = await reuseStage();
    const original = new THREE.Group().add(...inColumns([red, red].map((color) => wall(basic(color)))));
    const handle = applyGreyscale(original, { lift: 0.2, shadowTint: "white" });
    applyGreyscale(original.children[1], { intensity: 0.5 });
    const clone = stage.add(original.clone());
    handle.setValues({ lift: 1 }).shadowTint.set("blue");
    expectColumns(await stage.shoot(), [112, halfRed]);
    expect(applyGreyscale(clone)).not.toBe(handle);
    applyGreyscale(clone).dispose();
    expectColumns(await stage.shoot(), [red, halfRed]);
    stage.scene.clear().add(clone.clone());
    expectColumns(await stage.shoot(), [red, halfRed]);
  });

  test("a clone keeps the intensities per instance", async () => {
    const stage = await reuseStage();
    const original = instancedColumns(basic(red));
    applyGreyscale(original).setIntensityAt(1, 0);
    stage.add(original.clone());
    applyGreyscale(original).setIntensityAt(0, 0);
    expectColumns(await stage.shoot(), [76, red, 76]);
  });

  test("a regionSpace inside the cloned tree follows the clone, and one outside it stays", () => {
    const [statue, anchor] = [bentBar(basic(red)), new THREE.Group()];
    const model = new THREE.Group().add(anchor, statue);
    const handle = applyGreyscale(statue, { region: new THREE.Plane() });
    for (const spaceIn of [
      (root) => root,
      (root) => root.children[0],
      (root) => root.children[1].skeleton.bones[1],
    ]) {
      handle.regionSpace = spaceIn(model);
      const clone = SkeletonUtils.clone(model);
      expect(applyGreyscale(clone.children[1]).regionSpace.id).toBe(spaceIn(clone).id);
      expect(applyGreyscale(clone.children[1]).region).toBe(handle.region);
    }
    handle.regionSpace = anchor;
    expect(applyGreyscale(statue.clone()).regionSpace).toBe(anchor);
  });

  test("a clone that is dropped is collected", async () => {
    const stage = await reuseStage();
    const original = new THREE.Group().add(wall(basic(red)));
    applyGreyscale(original, { grain: 0.001, region: new THREE.Sphere(undefined, 9), regionSpace: original });
    const drawClone = async () => {
      const clone = stage.add(original.clone());
      expectPixel((await stage.shoot()).at(), 76);
      stage.scene.clear();
      // WebGPURenderer holds each mesh that it has drawn with a material, until that is disposed of.
      original.children[0].material.dispose();
      await stage.shoot();
      return new WeakRef(clone);
    };
    await expectCollected([await drawClone()]);
  });
});

describe.each(hosts)("$name, with a region", ({ reuseStage, applyGreyscale }) => {
  test("a clone gets its own regionSpace when the common parent came after the handle", () => {
    const [mesh, space] = [wall(basic(red)), new THREE.Group()];
    applyGreyscale(mesh, { region: new THREE.Sphere(), regionSpace: space });
    const copy = new THREE.Group().add(new THREE.Group().add(mesh), space).clone();
    expect(applyGreyscale(copy.children[0].children[0]).regionSpace).toBe(copy.children[1]);
  });

  test("a ninth shape gets one warning, and does not stop a clone", async () => {
    const stage = await reuseStage();
    const region = Array.from({ length: 8 }, () => new THREE.Sphere(undefined, 5));
    const mesh = stage.add(wall(basic(red)));
    applyGreyscale(mesh, { region });
    region.push(new THREE.Sphere());
    stage.add(mesh.clone()).translateX(1).translateZ(1);
    expectColumns(await stage.shoot(), [76, 76]);
    expect(takeWarnings()).toEqual([expect.stringContaining("first 8 shapes")]);
  });
});
