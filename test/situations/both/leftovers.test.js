// Nothing outlives dispose(), or holds a disposed renderer.
import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectCollected } from "../../support/collection.js";
import { expectPixel } from "../../support/Frame.js";
import { basic, instancedColumns, red, solidTexture, threeVersion, wall } from "../../support/props.js";

describe.each(hosts)("$name", ({ createStage, applyGreyscale, isNodeHost }) => {
  test("an InstancedMesh's dispose frees its intensities, and a handle's its grain", async () => {
    const stage = await createStage();
    const { memory } = stage.renderer.info;
    const mesh = stage.add(instancedColumns(basic(red)));
    const handle = applyGreyscale(mesh, presets.noir);
    handle.setIntensityAt(1, 0);
    await stage.shoot();
    const { textures } = memory;
    mesh.dispose();
    expect(memory.textures).toBe(textures - 1);
    handle.dispose();
    expect(memory.textures).toBe(textures - 2);
    stage.scene.clear().add(wall(mesh.material));
    expectPixel((await stage.shoot()).at(), red);
  });

  test("handles that come and go leave no listener on an InstancedMesh", () => {
    const mesh = instancedColumns(basic(red));
    const added = vi.spyOn(mesh, "addEventListener");
    for (let round = 0; round < 5; round++) {
      const handle = applyGreyscale(mesh);
      handle.setIntensityAt(1, 0);
      handle.dispose();
    }
    expect(added).toHaveBeenCalled();
    expect(added.mock.calls.filter(([type, listener]) => mesh.hasEventListener(type, listener))).toEqual([]);
  });

  // WebGPURenderer 0.186 never empties its cache of shared bindings.
  test.skipIf(isNodeHost && threeVersion < 187)("a mask that is replaced is released", async () => {
    const stage = await createStage();
    const handle = applyGreyscale(stage.add(wall(basic(red))));
    const useMask = async () => {
      const map = solidTexture([255, 255, 255]);
      handle.region = { map, bounds: new THREE.Box3().setFromArray([-2, 0, -2, 2, 0, 2]) };
      expectPixel((await stage.shoot()).at(), 76);
      map.dispose();
      return new WeakRef(map);
    };
    const mask = await useMask();
    handle.region = new THREE.Sphere();
    expectPixel((await stage.shoot()).at(), red);
    await expectCollected([mask]);
  });

  test("a three whose internals differ gets one error that names its version", async () => {
    const stage = await createStage();
    applyGreyscale(stage.scene);
    const [owner, name] = isNodeHost
      ? [stage.renderer._nodes, "getCacheKey"]
      : [stage.renderer.state, "useProgram"];
    owner[name] = undefined;
    await expect(stage.shoot()).rejects.toThrow(new RegExp(`three r${THREE.REVISION} has no \\S+${name}`));
  });
});
