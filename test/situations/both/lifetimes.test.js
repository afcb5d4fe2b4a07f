import * as THREE from "three";
import { describe, expect, onTestFinished, test } from "vitest";
import { hosts } from "#hosts";
import { expectPixel } from "../../support/Frame.js";
import { basic, batchedColumns, red, wall } from "../../support/props.js";

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale, passes }) => {
  test("an override material with a handle of its own is grey, and one without is left alone", async () => {
    const stage = await reuseStage();
    applyGreyscale(stage.add(wall(basic([0, 0, 255]))));
    stage.scene.overrideMaterial = basic(red);
    expectPixel((await stage.shoot()).at(), red);
    applyGreyscale(stage.scene.overrideMaterial);
    expectPixel((await stage.shoot()).at(), 76);
  });

  test("without colour management, a look's colours are shown as they were written", async () => {
    THREE.ColorManagement.enabled = false;
    onTestFinished(() => Object.assign(THREE.ColorManagement, { enabled: true }));
    const stage = await createStage();
    stage.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    stage.add(wall(basic([255, 255, 255])));
    expectPixel((await stage.shoot(passes.NoirRenderer(stage, { paperColor: 0x808080 }))).at(), 128);
    applyGreyscale(stage.scene, { paperColor: "#808080" });
    expectPixel((await stage.shoot()).at(), 128);
  });

  test("disposing of a batch's old handle again leaves its new handle alone", () => {
    const batch = batchedColumns(basic(red));
    const old = applyGreyscale(batch);
    old.setIntensityAt(0, 0.5);
    old.dispose();
    const handle = applyGreyscale(batch);
    handle.setIntensityAt(1, 0);
    old.dispose();
    batch.deleteInstance(1);
    expect(handle.getIntensityAt(batch.addInstance(0))).toBe(1);
  });

  test("a regionSpace follows a clone of an LOD whose levels were added from far to near", () => {
    const [far, near] = ["far", "near"].map((name) => Object.assign(wall(basic(red)), { name }));
    const lod = new THREE.LOD().addLevel(far, 9).addLevel(near, 0);
    applyGreyscale(lod, { regionSpace: far });
    for (let clone = lod.clone(), i = 0; i < 2; clone = clone.clone(), i++)
      expect(applyGreyscale(clone).regionSpace).toBe(clone.getObjectByName("far"));
  });

  test("render names the argument that is missing", async () => {
    const stage = await reuseStage();
    const { pass } = passes.NoirRenderer(stage);
    expect(() => pass.render()).toThrow("scene must be a Scene or another Object3D, but got undefined");
    expect(() => pass.render(stage.scene)).toThrow("camera must be a Camera");
  });
});
