import * as THREE from "three";
import { withoutGreyscale } from "three-noir";
import { describe, expect, test, vi } from "vitest";
import { hosts } from "#hosts";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { mounts } from "../../support/mounts.js";
import { basic, batchedColumns, halfRed, reactive, red, solidTexture, wall } from "../../support/props.js";

describe.each(hosts)("$name", ({ createStage, applyGreyscale }) => {
  test("a hook that is saved and restored at each frame stays one call deep", async () => {
    const stage = await createStage();
    const mesh = stage.add(wall(basic(red)));
    const callback = vi.fn();
    mesh.onBeforeRender = callback;
    applyGreyscale(mesh);
    const original = mesh.onBeforeRender;
    for (let frame = 0; frame < 50; frame++) {
      const saved = mesh.onBeforeRender;
      mesh.onBeforeRender = () => saved();
      mesh.onBeforeRender = saved;
    }
    expect(mesh.onBeforeRender).toBe(original);
    expectPixel((await stage.shoot()).at(), 76);
    expect(callback).toHaveBeenCalledOnce();
  });

  test("a handle may be kept in userData", async () => {
    const stage = await createStage();
    const mesh = stage.add(wall(basic(red)));
    mesh.userData.fade = applyGreyscale(mesh, { regionSpace: mesh });
    expect(mesh.clone().userData).toEqual({});
    expect(JSON.parse(JSON.stringify(stage.scene)).object.children).toHaveLength(1);
    expectPixel((await stage.shoot()).at(), 76);
  });

  test("a handle works through a deep proxy", async () => {
    const stage = await createStage();
    const mesh = stage.add(batchedColumns(basic(red)));
    const handle = reactive(applyGreyscale(mesh));
    handle.setValues({ intensity: 0.5, contrast: 0 }).setIntensityAt(1, 0);
    expectColumns(await stage.shoot(), [halfRed, red, halfRed]);
    handle.dispose();
    expectColumns(await stage.shoot(), [red, red, red]);
  });

  test("a handle on a proxy of a mesh greys the mesh", async () => {
    const stage = await createStage();
    const handle = applyGreyscale(new Proxy(stage.add(wall(basic(red))), {}));
    expectPixel((await stage.shoot()).at(), 76);
    expect(applyGreyscale(stage.scene.children[0])).toBe(handle);
  });

  test("a batched instance whose id is given out again starts from the default", async () => {
    const stage = await createStage();
    const mesh = stage.add(batchedColumns(basic(red)));
    applyGreyscale(mesh).setIntensityAt(1, 0);
    expectColumns(await stage.shoot(), [76, red, 76]);
    mesh.deleteInstance(1);
    expect(mesh.addInstance(0)).toBe(1);
    expectColumns(await stage.shoot(), [76, 76, 76]);
  });

  test("a part of a greyed scene is grey when another renderer draws it alone", async () => {
    const stage = await createStage();
    const mesh = stage.add(wall(basic(red)));
    applyGreyscale(stage.scene);
    expectPixel((await stage.shoot({ render: () => stage.renderer.render(mesh, stage.camera) })).at(), 76);
  });

  test("withoutGreyscale gives IDs for picking, nests, and survives a throw", async () => {
    const stage = await createStage();
    const mesh = stage.add(wall(basic(red)));
    mesh.scale.x = 0.5;
    stage.scene.background = new THREE.Color("blue");
    applyGreyscale(stage.scene);
    expectColumns(await stage.shoot(), [29, 76, 29]);

    const render = () => stage.renderer.render(stage.scene, stage.camera);
    mesh.material = new THREE.MeshBasicMaterial({ map: solidTexture([0, 1, 200]) });
    const nested = () => {
      expect(withoutGreyscale(() => 7)).toBe(7);
      render();
    };
    expectColumns(
      await stage.shoot({ render: () => withoutGreyscale(nested) }),
      [
        [0, 0, 255],
        [0, 1, 200],
        [0, 0, 255],
      ],
      0,
    );
    expect(() => withoutGreyscale(() => JSON.parse("{"))).toThrow(SyntaxError);
    expectColumns(await stage.shoot(), [29, 23, 29]);
  });

  test("a pass with an override material gets its own clear colour and its own colours", async () => {
    const stage = await createStage();
    const mesh = stage.add(wall(basic(red)));
    mesh.scale.x = 0.5;
    stage.renderer.setClearColor("blue");
    applyGreyscale(stage.scene, { lift: 0.2 });
    await stage.shoot();
    stage.scene.overrideMaterial = mesh.material;
    expectColumns(await stage.shoot(), [[0, 0, 255], red, [0, 0, 255]], 0);
  });
});

test.each(mounts)("$name works through a deep proxy", async ({ host, mount }) => {
  const stage = await host.reuseStage();
  stage.add(wall(basic(red)));
  const surface = mount(stage);
  const pass = reactive(surface.pass);
  expect(pass.setValues({ intensity: 0.5, glow: 0.1 })).toBe(pass);
  const render = surface.composer ? surface.render : () => pass.render(stage.scene, stage.camera);
  expectPixel((await stage.shoot({ render })).at(), halfRed);
  pass.dispose();
});
