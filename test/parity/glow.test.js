import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { expectFrame, expectPixel, mean } from "../support/Frame.js";
import { mounts } from "../support/mounts.js";
import { basic, colorOf, picture, textureOf, twoEyes, wall } from "../support/props.js";

const white = [255, 255, 255];
const lamp = (radius) => new THREE.Mesh(new THREE.CircleGeometry(radius, 48), basic(white));
const rowOf = (frame, y = frame.height >> 1) =>
  Array.from({ length: frame.width }, (_, x) => frame.at(x, y)[1]);

/** The share of a Gaussian, cut off as the docs say, that lies past `distance`. All is in pixels. */
function shareBeyond(distance, deviation) {
  const offsets = Array.from({ length: 201 }, (_, i) => i - 100);
  const weights = offsets.map((offset) => Math.max(0, Math.exp(-0.5 * (offset / deviation) ** 2) - 0.011));
  return mean(weights.map((weight, i) => weight * (offsets[i] >= distance))) / mean(weights);
}

describe.each(mounts)("$name", ({ host, mount }) => {
  test("glow beside a white half has the documented profile", async () => {
    const stage = await host.reuseStage({ size: [128, 128] });
    stage.scene.background = colorOf([40, 40, 40]);
    stage.add(wall(basic(white))).translateY(1);
    const frame = await stage.shoot(mount(stage, { glow: 0.5, glowSize: 2 }));
    const expected = (y) => {
      const [narrow, wide] = [0.011, 0.033].map((deviation) => shareBeyond(64 - y, 2 * 128 * deviation));
      return y < 64 ? 255 - 215 * Math.exp(-0.5 * (1.3 * narrow + 2.2 * wide)) : 255;
    };
    expectFrame(frame, (_, __, y) => Array(3).fill(expected(y)), 1);
  });

  test("structure scales fine detail, spares a flat field, and leaves no halo at an edge", async () => {
    const stage = await host.reuseStage({ size: [192, 192] });
    const levelAt = (x, y) => (y < 96 ? 128 + (x % 2 ? 4 : -4) : x < 96 ? 70 : 180);
    stage.add(picture(textureOf(192, 192, (x, y) => Array(3).fill(levelAt(x, y)))));
    const surface = mount(stage);
    for (const [structure, gain] of [
      [1, 3],
      [-1, 0],
      [0.5, 2],
    ]) {
      surface.pass.structure = structure;
      const frame = await stage.shoot(surface);
      expectPixel(
        [frame.at(50, 40)[1], frame.at(51, 40)[1], frame.at(20, 150)[1], frame.at(170, 150)[1]],
        [128 - 4 * gain, 128 + 4 * gain, 70, 180],
      );
      if (structure === 0.5) expectFrame(frame, (_, x, y) => y === 150 && Array(3).fill(levelAt(x, y)), 2);
    }
  });

  test("glow does not leak between eyes", async () => {
    const stage = await host.createStage({ size: [96, 48] });
    stage.camera = twoEyes(96, 48);
    stage.add(wall(basic(white))).translateX(1.3);
    const surface = mount(stage, { glow: 1, glowSize: 2 });
    if (!host.isNodeHost && "camera" in surface.pass) surface.pass.camera = stage.camera;
    const row = rowOf(await stage.shoot(surface));
    expect([row[47], row[48]]).toEqual([255, 0]);
    expect(row[30]).toBeGreaterThan(50);
    expect(row.slice(48)).toEqual(row.slice(0, 48));
  });
});

describe.each(hosts)("$name", ({ reuseStage, createStage, mainPass }) => {
  test("glow is round, and falls off with no ring", async () => {
    const stage = await reuseStage({ size: [361, 361] });
    stage.add(lamp(0.08));
    const frame = await stage.shoot(mainPass(stage, { glow: 1 }));
    const outwards = rowOf(frame).slice(180);
    expect(outwards).toEqual(outwards.toSorted((a, b) => b - a));
    expect(outwards[20]).toBeGreaterThan(60);
    // The 3-4-5 triangle finds the same distances off the axis.
    for (const k of [4, 5, 6, 8])
      expect(Math.abs(frame.at(180 + 3 * k, 180 + 4 * k)[1] - outwards[5 * k])).toBeLessThanOrEqual(4);
  });

  test("a small light's glow does not shimmer as it moves", async () => {
    const stage = await reuseStage({ size: [540, 540] });
    const light = stage.add(new THREE.Mesh(new THREE.PlaneGeometry(8 / 270, 8 / 270), basic(white)));
    const surface = mainPass(stage, { glow: 1 });
    const beside = [];
    for (let x = 0; x < 3; x++) {
      light.position.x = x / 270;
      beside.push((await stage.shoot(surface)).at(280 + x, 270)[1]);
    }
    expect(Math.min(...beside)).toBeGreaterThan(20);
    expect(Math.max(...beside) - Math.min(...beside)).toBeLessThanOrEqual(2);
  });

  test("on a transparent canvas, glow stays valid premultiplied colour", async () => {
    const stage = await reuseStage({ alpha: true });
    stage.add(
      lamp(0.3).translateZ(1),
      wall(basic([200, 200, 200], { transparent: true, opacity: 0.4 })).translateX(1),
    );
    const frame = await stage.shoot(mainPass(stage, { glow: 1, glowSize: 4, whitePoint: 0.7 }));
    expectFrame(frame, ([r, g, b, alpha]) => [r, g, b].map((level) => Math.min(level, alpha)), 1);
    expect([frame.at(14, 24), frame.at(34, 24)[3]]).toEqual([[0, 0, 0, 0], 102]);
  });

  test("there is no extra draw or target until glow or structure is on, and both follow a resize", async () => {
    const stage = await createStage();
    stage.add(lamp(0.3));
    const surface = mainPass(stage, { glowSize: 4 });
    const { info } = stage.renderer;
    const measure = async () => {
      info.autoReset = false;
      info.reset();
      await stage.shoot(surface);
      return [info.render.drawCalls ?? info.render.calls, info.memory.textures];
    };
    const [draws, textures] = await measure();
    expect(draws).toBe(2);
    surface.pass.glow = 1;
    expect(await measure()).toEqual([draws + 3, textures + 2]);
    const before = (await stage.shoot(surface)).at(34, 24);
    stage.renderer.setSize(144, 144, false);
    expectPixel((await stage.shoot(surface)).at(103, 73), before, 6);
  });
});
