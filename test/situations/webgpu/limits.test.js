import { attribute, vec3 } from "three/tsl";
import * as THREE from "three/webgpu";
import { expect, test } from "vitest";
import { hosts } from "#hosts";
import { mean } from "../../support/Frame.js";
import { takeWarnings } from "../../support/warnings.js";

test("dots on an instanced mesh that uses every vertex buffer are drawn on the frame", async () => {
  const stage = await hosts[0].createStage();
  const geometry = new THREE.PlaneGeometry(2, 2).deleteAttribute("normal").deleteAttribute("uv");
  const material = new THREE.MeshBasicNodeMaterial({ colorNode: vec3(0.5) });
  // Position and the matrices of this many instances take two of the eight buffers.
  const mesh = stage.add(new THREE.InstancedMesh(geometry, material, 2000));
  for (let i = 1; i < 2000; i++) mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(9, 0, 0));
  for (let i = 0; i < 6; i++) {
    geometry.setAttribute(`extra${i}`, new THREE.Float32BufferAttribute([0, 0, 0, 0], 1));
    material.colorNode = material.colorNode.add(attribute(`extra${i}`));
  }
  hosts[0].applyGreyscale(mesh, { pattern: "dots", patternAntialias: false });
  expect(mean([...(await stage.shoot()).greens]) / 255).toBeCloseTo(0.5, 0.7);
  expect(takeWarnings()).toEqual([expect.stringContaining("vertex buffers")]);
});
