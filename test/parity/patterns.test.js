import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { patterns } from "../support/everyOption.js";
import { expectColumns, expectFrame, mean } from "../support/Frame.js";
import { lookMounts } from "../support/mounts.js";
import { basic, chartTexture, colorOf, picture, red, swatches, textureOf, wall } from "../support/props.js";
import { toLinear } from "../support/reference.js";

const lightOf = (frame) => mean([...frame.greens].map(toLinear));

describe.each(lookMounts.filter(({ name }) => !/before|last/.test(name)))(
  "$name",
  ({ name, host, mount }) => {
    test("each pattern keeps the tone, and black and white stay clean", async () => {
      const stage = await host.reuseStage({ size: [96, 96] });
      const { material } = stage.add(wall(basic(red)));
      const surface = mount(stage, {});
      for (const look of [
        ...patterns.map((pattern) => ({ pattern, shades: 0 })),
        { pattern: "dots", shades: 3 },
      ]) {
        for (const [i, level] of [0, 40, 90, 140, 170, 215, 245, 255].entries()) {
          material.color.copy(colorOf([level, level, level]));
          surface.pass.setValues({ ...look, patternSize: i % 2 ? 0 : 8 });
          const frame = await stage.shoot(surface);
          expect(Math.abs(lightOf(frame) - toLinear(level)), `${look.pattern} ${level}`).toBeLessThan(0.02);
          if (level % 255 === 0) expectFrame(frame, () => [level, level, level], 0, look.pattern);
          else expect(new Set(frame.greens).size).toBeGreaterThan(1);
        }
      }
    });

    test("shades are exact, alone and under a dither, and a kept colour is reduced per channel", async () => {
      const stage = await host.reuseStage({ size: [256, 16] });
      const ramp = stage.add(picture(textureOf(256, 1, (x) => [x, x, x])));
      const surface = mount(stage, { shades: 4 });
      const nearest = (_, x) => Math.abs((x % 85) - 42.5) > 2 && new Array(3).fill(85 * Math.round(x / 85));
      expectFrame(await stage.shoot(surface), nearest, 0);
      for (const pattern of ["bayer", "noise"]) {
        surface.pass.setValues({ shades: 16, pattern, patternSize: 0 });
        const { greens } = await stage.shoot(surface);
        expect([...new Set(greens)].sort((a, b) => a - b)).toEqual(
          Array.from({ length: 16 }, (_, i) => 17 * i),
        );
        expect((await stage.shoot(surface)).greens).toEqual(greens);
      }
      ramp.material = basic([200, 100, 20]);
      surface.pass.setValues({ shades: 3, pattern: "none", saturation: 1 });
      expectColumns(await stage.shoot(surface), [[255, 128, 0]]);
    });

    test.each(["dots", "lines"])(
      "%s without anti-aliasing have the exact shades, and keep the tone",
      async (pattern) => {
        const stage = await host.reuseStage({ size: [192, 192] });
        const { material } = stage.add(wall(basic(red)));
        const surface = mount(stage, { pattern, patternAntialias: false, patternSize: 6 });
        for (const level of [90, 170, 230]) {
          material.color.copy(colorOf([level, level, level]));
          const frame = await stage.shoot(surface);
          expect(new Set(frame.greens)).toEqual(new Set([0, 255]));
          expect(Math.abs(lightOf(frame) - toLinear(level))).toBeLessThan(0.02);
        }
      },
    );

    test("patternAngle turns the frame's lines anticlockwise", async () => {
      const stage = await host.reuseStage();
      stage.scene.background = colorOf([200, 200, 200]);
      // The lines rise at 33 degrees.
      const surface = mount(stage, { pattern: "lines", patternAngle: -33 });
      const level = await stage.shoot(surface);
      expectFrame(level, (_, _x, y) => level.at(0, y), 3);
      surface.pass.patternAngle = 57;
      const upright = await stage.shoot(surface);
      expectFrame(upright, (_, x) => upright.at(x, 0), 3);
    });

    test("a texture is tiled as a dither, with one texel to a cell", async () => {
      const stage = await host.reuseStage({ size: [48, 48] });
      stage.add(wall(basic([188, 188, 188])));
      // The grey has half of white's light, so a threshold below 128 gives paper.
      const threshold = (x, y) => [20, 240, 100, 160, 200, 60][(x % 3) + 3 * (y % 2)];
      const pattern = textureOf(3, 2, (x, y) => [threshold(x, y), 0, 0], THREE.NoColorSpace);
      const frame = await stage.shoot(mount(stage, { pattern, patternSize: 0 }));
      expectFrame(frame, (_, x, y) => Array(3).fill(threshold(x, y) < 128 ? 255 : 0), 0);
    });

    test.skipIf(name.includes("handle"))(
      "a dither cell has one colour, under grain and outlines too",
      async () => {
        const stage = await host.reuseStage({ size: [192, 192], antialias: true });
        stage.add(picture(chartTexture()), wall(basic(red)).translateZ(1).translateX(1).rotateZ(0.4));
        const frame = await stage.shoot(
          mount(stage, { pattern: "bayer", patternSize: 15, grain: 1, vignette: 1, outline: 1 }),
        );
        expectFrame(frame, (_, x, y) => frame.at(x - (x % 4), y - (y % 4)), 0);
        expect(new Set(frame.greens)).toEqual(new Set([0, 255]));
      },
    );

    test("ink and paper make a duotone, or a negative", async () => {
      const stage = await host.reuseStage();
      stage.add(
        ...swatches([
          [0, 0, 0],
          [51, 51, 51],
          [255, 255, 255],
        ]),
      );
      const surface = mount(stage, { inkColor: 0x000064, paperColor: 0xffc8c8 });
      expectColumns(await stage.shoot(surface), [
        [0, 0, 100],
        [51, 40, 120],
        [255, 200, 200],
      ]);
      surface.pass.setValues({ inkColor: "white", paperColor: "black" });
      expectColumns(await stage.shoot(surface), [255, 204, 0]);
    });

    test("a background's marks lie on the frame, whatever the camera does", async () => {
      const stage = await host.reuseStage();
      stage.scene.background = colorOf([170, 170, 170]);
      const surface = mount(stage, { pattern: "lines" });
      const first = await stage.shoot(surface);
      stage.camera.position.x = 0.3;
      stage.camera.rotateZ(1);
      expectFrame(await stage.shoot(surface), first, 0);
      expect(Math.abs(lightOf(first) - new THREE.Color(0xaaaaaa).g)).toBeLessThan(0.02);
    });
  },
);
