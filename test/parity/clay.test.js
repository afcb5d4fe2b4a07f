// Clay is compared with three's own render of a plaster material.

import * as THREE from "three";
import { fitLevels, presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { countCompiles } from "../support/compiles.js";
import { expectFrame, mean } from "../support/Frame.js";
import {
  basic,
  chartTexture,
  instancedColumns,
  panorama,
  red,
  solidTexture,
  threeVersion,
  wall,
} from "../support/props.js";

const plaster = new THREE.Color(0.7, 0.7, 0.7);
const inColor = { clay: 1, saturation: 1 };
const paint = () => ({ color: "red", map: chartTexture(), emissive: "blue" });
const shiny = () => new THREE.MeshStandardMaterial({ ...paint(), metalness: 1, roughness: 0.2 });

describe.each(hosts)("$name", ({ reuseStage, createStage, applyGreyscale }) => {
  async function litStage(create = reuseStage) {
    const stage = await create();
    stage.add(new THREE.DirectionalLight("#ffe0c0", 2)).position.set(1, 1, 2);
    return stage;
  }

  /** Returns the frames of a mesh as plaster and as it is. */
  async function bothOf(stage, mesh, reference = new THREE.MeshStandardMaterial({ color: plaster })) {
    const { material } = mesh;
    mesh.material = reference;
    const stone = await stage.shoot();
    mesh.material = material;
    return [stone, await stage.shoot()];
  }

  test("levels that are fitted as the manual says give a dark model in clay half ink", async () => {
    const stage = await litStage();
    stage.scene.background = new THREE.Color("white");
    const mesh = stage.add(
      new THREE.Mesh(new THREE.SphereGeometry(0.9), new THREE.MeshStandardMaterial({ color: 0x181818 })),
    );
    const handle = applyGreyscale(mesh, { clay: 1, pattern: "bayer", gamma: 3 });
    handle.setValues(presets.plain);
    handle.setValues({ pattern: "bayer", ...fitLevels(await stage.shoot(), { median: 0.75 }) });
    const inside = [...(await stage.shoot()).pixels()].filter(
      ([, x, y]) => Math.hypot(x - 23.5, y - 23.5) < 21,
    );
    expect(mean(inside.map(([[, green]]) => green / 255))).toBeCloseTo(0.5, 0.8);
  });

  const normalMap = chartTexture(THREE.NoColorSpace);
  test.each([
    [
      "standard",
      () => [
        Object.assign(shiny(), { normalMap }),
        new THREE.MeshStandardMaterial({ color: plaster, normalMap }),
      ],
    ],
    [
      "physical",
      () => [
        new THREE.MeshPhysicalMaterial({
          ...paint(),
          clearcoat: 1,
          sheen: 1,
          sheenColor: "lime",
          iridescence: 1,
          ior: 2.3,
        }),
      ],
    ],
    [
      "Phong",
      () => [
        new THREE.MeshPhongMaterial({ ...paint(), specular: "white" }),
        new THREE.MeshLambertMaterial({ color: plaster }),
      ],
    ],
    [
      "mapped physical",
      () => [
        Object.assign(
          new THREE.MeshPhysicalMaterial({
            ...paint(),
            roughness: 0.3,
            // three 0.170 clamps an anisotropic highlight at grazing angles, even when the anisotropy is zero.
            anisotropy: threeVersion >= 182 ? 1 : 0,
            specularColor: new THREE.Color(9, 9, 9),
          }),
          {
            specularColorMap: solidTexture([255, 0, 0]),
            specularIntensityMap: solidTexture([0, 0, 0, 0]),
            roughnessMap: chartTexture(),
            diffuseRoughness: 1,
            retroreflectivity: 1,
          },
        ),
      ],
    ],
    ...[THREE.MeshPhongMaterial, THREE.MeshLambertMaterial].map((Material) => [
      `reflective ${new Material().type}`,
      () => [
        new Material({
          ...paint(),
          envMap: panorama(THREE.EquirectangularReflectionMapping),
          combine: THREE.MixOperation,
          reflectivity: 0.6,
        }),
        new THREE.MeshLambertMaterial({ color: plaster }),
      ],
    ]),
    ["toon", () => [new THREE.MeshToonMaterial(paint()), new THREE.MeshToonMaterial({ color: plaster })]],
  ])("a %s material becomes plaster, and comes back", async (_, create) => {
    const stage = await litStage();
    const [material, reference] = create();
    const mesh = stage.add(new THREE.Mesh(new THREE.SphereGeometry(0.9), material));
    const [stone, painted] = await bothOf(stage, mesh, reference);
    const handle = applyGreyscale(mesh, inColor);
    expectFrame(await stage.shoot(), stone, 2);
    handle.intensity = 0;
    expectFrame(await stage.shoot(), painted, 1);
  });

  test("it follows regions, overlapping handles, a material's handle and instances", async () => {
    const stage = await litStage();
    const mesh = stage.add(instancedColumns(shiny()));
    const [stone, painted] = await bothOf(stage, mesh);
    const expectStone = async (isStone) =>
      expectFrame(
        await stage.shoot(),
        (_, x, y) => Math.abs(y - 23.5) > 2 && (isStone(x, y) ? stone : painted).at(x, y),
        2,
      );
    const region = new THREE.Plane(new THREE.Vector3(0, 1, 0));
    const handle = applyGreyscale(mesh, { ...inColor, region });
    handle.setIntensityAt(0, 0);
    await expectStone((x, y) => x >= 16 && y < 24);
    handle.setValues({ clay: 0 });
    const outer = applyGreyscale(stage.scene, inColor);
    await expectStone((_, y) => y >= 24);
    for (const each of [handle, outer]) each.dispose();
    applyGreyscale(mesh.material, inColor);
    await expectStone(() => true);
  });

  test("unlit materials and glass are unaffected, and a change of amount compiles nothing", async () => {
    const stage = await litStage(createStage);
    stage.add(
      wall(basic(red)),
      wall(new THREE.MeshPhysicalMaterial({ transmission: 0.5, color: "lime" }))
        .translateX(1)
        .translateZ(1),
    );
    const plain = await stage.shoot();
    const handle = applyGreyscale(stage.scene, inColor);
    expectFrame(await stage.shoot(), plain, 2);
    const compiles = countCompiles();
    handle.clay = 0.5;
    await stage.shoot();
    expect(compiles()).toBe(0);
  });
});
