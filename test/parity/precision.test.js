// No step may round to 8 bits before the look has run.

import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, mean } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { basic, picture, solidTexture, wall } from "../support/props.js";
import { toLinear } from "../support/reference.js";
import { looked, uvOf } from "../support/referenceLook.js";

const width = 1024;

/** Greys from one level to another, in floats. */
function ramp(from, to) {
  const levelAt = (x) => from + ((to - from) * (x + 0.5)) / width;
  const data = new Float32Array(4 * width).map((_, i) => (i % 4 < 3 ? toLinear(levelAt(i >> 2)) : 1));
  const texture = new THREE.DataTexture(data, width, 1, THREE.RGBAFormat, THREE.FloatType);
  return { levelAt, mesh: picture(Object.assign(texture, { needsUpdate: true })) };
}

describe.each(lookMounts)("$name", ({ host, mount }) => {
  test.each([
    ["exposure 4", { exposure: 4 }, 0, 31, 115],
    ["comic", presets.comic, 60, 145, 250],
    ["contrast", { contrast: 1 }, 100, 155, 115],
  ])("a smooth ramp keeps its greys under %s", async (_, look, from, to, greyCount) => {
    const stage = await host.reuseStage({ size: [width, 2] });
    const { mesh, levelAt } = ramp(from, to);
    stage.add(mesh);
    const frame = await stage.shoot(mount(stage, look));
    expectFrame(frame, (_, x) => looked(Array(3).fill(levelAt(x)), look), 1);
    expect(new Set(frame.greens).size).toBeGreaterThan(greyCount);
  });

  test("a vignette over a dark field has no rings, and leaves black and its flat parts exact", async () => {
    const stage = await host.reuseStage({ size: [256, 256] });
    const { material } = stage.add(wall(basic([12, 12, 12])));
    const surface = mount(stage, { vignette: 1 });
    const frame = await stage.shoot(surface);
    // Rounding alone would leave some patches half a level off.
    const errors = Array.from({ length: 1024 }, (_, patch) => {
      const places = Array.from({ length: 64 }, (_, i) => [
        8 * (patch % 32) + (i % 8),
        8 * (patch >> 5) + (i >> 3),
      ]);
      return mean(
        places.map(
          ([x, y]) => frame.at(x, y)[1] - looked([12, 12, 12], { vignette: 1 }, uvOf(x, y, frame))[1],
        ),
      );
    });
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.3);
    expectFrame(frame, (_, x, y) => Math.hypot(x - 128, y - 128) < 30 && [12, 12, 12], 0);
    material.color.set("black");
    expect(Math.max(...(await stage.shoot(surface)).greens)).toBe(0);
  });
});

test.each(hosts)("on $name, a steep look keeps the alpha of a background and of holes", async (host) => {
  const stage = await host.reuseStage({ alpha: true });
  const surface = host.passes.NoirRenderer(stage, { contrast: 0.3 });
  const alphas = async () => [(await stage.shoot()).at()[3], (await stage.shoot(surface)).at()[3]];
  stage.scene.background = solidTexture([60, 60, 60, 128]);
  const [plain, converted] = await alphas();
  expect([converted, host.isNodeHost || plain]).toEqual([plain, host.isNodeHost || 128]);

  stage.scene.background = new THREE.Color("white");
  const hole = stage.add(wall(basic([0, 0, 0], { blending: THREE.NoBlending, opacity: 0.15 })));
  expect(await alphas()).toEqual([38, 38]);
  if (host.isNodeHost) return;
  hole.material = new THREE.ShaderMaterial({
    fragmentShader: "void main() { gl_FragColor = vec4(0, 0, 0, 0.15); }",
  });
  expect(await alphas()).toEqual([38, 38]);
});
