// In a file of its own, since reversed depth changes a camera that all of three's WebGPU renderers share.
import * as THREE from "three";
import { describe, test } from "vitest";
import { hosts } from "#hosts";
import { basic, red } from "../support/props.js";
import { expectRegion, placeOnPlane } from "../support/referenceRegion.js";

const at = (x, y, z) => new THREE.Vector3(x, y, z);
const depths = {
  usual: {},
  logarithmic: { logarithmicDepthBuffer: true },
  reversed: { reversedDepthBuffer: true },
};
const cameras = {
  perspective: () => new THREE.PerspectiveCamera(0.16, 1, 0.01, 100_000),
  orthographic: () => new THREE.OrthographicCamera(-0.7, 0.7, 0.7, -0.7, 0.01, 100_000),
};

describe.each(Object.keys(depths))("with %s depth", (depth) => {
  test.each(hosts)(
    "on the $name, a region holds from 500 units away and 20,000 from the origin",
    async ({ createStage, applyGreyscale }) => {
      const stage = await createStage({ size: [64, 64], ...depths[depth] });
      const center = at(20_000, 0, -20_000);
      stage.add(new THREE.Mesh(new THREE.PlaneGeometry(4, 4), basic(red))).position.copy(center);
      const handle = applyGreyscale(stage.scene, {
        region: new THREE.Sphere(
          center
            .clone()
            .setY(0.1)
            .add(at(0, 0, 0.3)),
          0.6,
        ),
      });
      for (const create of Object.values(cameras)) {
        stage.camera = create();
        stage.camera.position.copy(center).add(at(100, 0, 490));
        stage.camera.lookAt(center);
        const place = placeOnPlane(stage.camera, center.z);
        expectRegion(await stage.shoot(), handle, place);
      }
    },
  );
});
