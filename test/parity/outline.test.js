import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame } from "../support/Frame.js";
import { mounts } from "../support/mounts.js";
import { basic } from "../support/props.js";
import { takeWarnings } from "../support/warnings.js";

const white = [255, 255, 255];

/** A white cube, seen edge-on, on a white background. The middle row crosses two silhouettes and a crease. */
function addCube(stage) {
  stage.scene.background = new THREE.Color("white");
  return stage.add(new THREE.Mesh(new THREE.BoxGeometry(), basic(white)).rotateY(Math.PI / 4));
}

/** The widths of the lines that the middle row crosses. */
function lineWidths(frame) {
  const row = Array.from({ length: frame.width }, (_, x) => (frame.at(x)[1] < 200 ? "#" : " ")).join("");
  return (row.match(/#+/g) ?? []).map((run) => run.length);
}

describe.each(mounts)("$name", ({ name, host, mount }) => {
  test("an outline that starts later is drawn too, or one warning says that there is no depth", async () => {
    const stage = await host.createStage({ size: [96, 96] });
    addCube(stage);
    const surface = mount(stage, {});
    expect(lineWidths(await stage.shoot(surface))).toEqual([]);
    surface.pass.outline = 1;
    if (name.startsWith("NoirPass")) {
      for (let i = 0; i < 2; i++) expect(lineWidths(await stage.shoot(surface))).toEqual([]);
      expect(takeWarnings()).toEqual([expect.stringContaining("depthTexture")]);
      for (const target of [surface.composer.renderTarget1, surface.composer.renderTarget2]) {
        target.dispose();
        target.depthTexture = new THREE.DepthTexture(96, 96);
      }
      surface.pass.camera = stage.camera;
    }
    // An EffectPass hands over no camera, so the effect first has to see one draw.
    if (name.startsWith("NoirEffect")) await stage.shoot(surface);
    for (let i = 0; i < 2; i++) expect(lineWidths(await stage.shoot(surface))).toEqual([2, 2, 2]);
  });
});

test.each(hosts)(
  "a handle on $name ignores outline, with one warning",
  async ({ reuseStage, applyGreyscale }) => {
    const stage = await reuseStage();
    addCube(stage);
    applyGreyscale(stage.scene, { outline: 1 });
    expectFrame(await stage.shoot(), () => white, 0);
    expect(takeWarnings()).toEqual([expect.stringContaining("outline")]);
  },
);

// Reversed depth comes last: it changes a camera that three shares among all its WebGPURenderers.
describe.each([{}, { antialias: true }, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
  "with %o",
  (parameters) => {
    test.each(mounts.filter(({ name }) => !name.startsWith("NoirPass")))(
      "the lines of $name are even under both cameras, and a floor has none",
      async ({ host, mount }) => {
        const stage = await host.createStage({ size: [192, 192], ...parameters });
        const cube = addCube(stage);
        const options = { outline: 1, outlineSize: 8 };
        expect(lineWidths(await stage.shoot(mount(stage, options)))).toEqual([4, 4, 4]);
        const surface = mount(stage.lookFrom(0, 0, 4), options);
        expect(lineWidths(await stage.shoot(surface))).toEqual([4, 4, 4]);

        cube.removeFromParent();
        stage.add(new THREE.Mesh(new THREE.PlaneGeometry(120, 120).rotateX(-Math.PI / 2), basic(white)));
        for (const height of [0.15, 1, 20]) {
          stage.camera.position.y = height;
          stage.camera.lookAt(0, -1.6, 0);
          expectFrame(await stage.shoot(surface), (_, _x, y) => y < 176 && white, 0, `from ${height}`);
        }
      },
    );
  },
);
