import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectColumns } from "../support/Frame.js";
import { basic, halfRed, inColumns, red, wall } from "../support/props.js";

describe.each(hosts)("$name", ({ createStage, reuseStage, applyGreyscale }) => {
  test("a material that has been drawn is greyed with no other handle, on later meshes too, and handed back", async () => {
    const stage = await createStage();
    const paint = basic(red);
    const [door, lamp, later] = inColumns([paint, basic(red), paint].map(wall));
    stage.add(door, lamp);
    await stage.shoot();
    const handle = applyGreyscale(paint);
    stage.add(later);
    expectColumns(await stage.shoot(), [76, red, 76]);
    expect(applyGreyscale(paint, { lift: 0.2 })).toBe(handle);
    expectColumns(await stage.shoot(), [112, red, 112]);
    handle.dispose();
    expectColumns(await stage.shoot(), [red, red, red]);
    expect(door.material).toBe(paint);
  });

  test("it greys one group of a mesh", async () => {
    const stage = await reuseStage();
    const geometry = new THREE.PlaneGeometry(2, 2, 2, 1);
    for (const index of [0, 1]) geometry.addGroup(6 * index, 6, index);
    const { material } = stage.add(new THREE.Mesh(geometry, [basic(red), basic(red)]));
    applyGreyscale(material[1]);
    expectColumns(await stage.shoot(), [red, 76]);
  });

  test("it is nearer than an object's handle, which acts outside its region", async () => {
    const stage = await reuseStage();
    const mesh = stage.add(wall(basic(red)));
    applyGreyscale(mesh, { intensity: 0.5 });
    const handle = applyGreyscale(mesh.material);
    expectColumns(await stage.shoot(), [76, 76]);
    handle.region = new THREE.Plane(new THREE.Vector3(1, 0, 0), 0);
    expectColumns(await stage.shoot(), [76, halfRed]);
    expect(() => handle.setIntensityAt(0, 1)).toThrow(TypeError);
  });

  test("a clone keeps its look, with a handle of its own", async () => {
    const stage = await reuseStage();
    const paint = basic(red);
    const handle = applyGreyscale(paint, { intensity: 0.5 });
    stage.add(...inColumns([paint, paint.clone()].map(wall)));
    handle.intensity = 1;
    expectColumns(await stage.shoot(), [76, halfRed]);
  });
});
