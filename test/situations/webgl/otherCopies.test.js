import * as THREE from "three";
import { applyGreyscale } from "three-noir";
import { expect, test } from "vitest";
import * as second from "#secondCopy/index.ts";
import { expectColumns, expectPixel } from "../../support/Frame.js";
import { basic, inColumns, red, wall } from "../../support/props.js";
import { takeWarnings } from "../../support/warnings.js";
import { createStage } from "../../support/webglHosts.js";

test("two copies of the library work side by side, and warn once of a material that they share", async () => {
  expect(second.applyGreyscale).not.toBe(applyGreyscale);
  const stage = createStage();
  const shared = basic(red);
  const meshes = inColumns([shared, shared, basic(red)].map(wall));
  stage.add(...meshes);
  applyGreyscale(meshes[0]);
  for (const mesh of meshes.slice(1)) second.applyGreyscale(mesh);
  await stage.shoot();
  const { version } = shared;
  for (let frame = 0; frame < 5; frame++) expectColumns(await stage.shoot(), [76, red, 76]);
  expect(shared.version).toBe(version);
  expect(takeWarnings()).toEqual([expect.stringContaining("two copies of this library")]);
});

test("a frozen material is refused, and nothing is changed", async () => {
  const stage = createStage();
  const mesh = stage.add(wall(basic(red)));
  const frozen = stage.add(wall(Object.freeze(basic(red, { name: "ice", visible: false }))));
  expect(() => applyGreyscale(stage.scene)).toThrow('MeshBasicMaterial "ice" is frozen');
  expectPixel((await stage.shoot()).at(), red);
  expect(Object.hasOwn(mesh.material, "onBeforeCompile")).toBe(false);
  frozen.removeFromParent();
  applyGreyscale(stage.scene);
  expectPixel((await stage.shoot()).at(), 76);
});

test("a user's macros and names do not clash with the look's", async () => {
  const stage = createStage();
  const material = new THREE.ShaderMaterial({
    glslVersion: THREE.GLSL3,
    defines: { grey: "0.5" },
    fragmentShader:
      "#define level 1.0\nuniform float intensity; out vec4 color; void main() { color = vec4(level, 0, intensity, 1); }",
  });
  applyGreyscale(stage.add(wall(material)), { lift: 0.2, region: new THREE.Sphere(undefined, 9) });
  expectPixel((await stage.shoot()).at(), 112);
});
