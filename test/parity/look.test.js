import * as THREE from "three";
import { presets } from "three-noir";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { expectColumns, expectFrame, expectPixel, mean } from "../support/Frame.js";
import { mounts } from "../support/mounts.js";
import * as props from "../support/props.js";
import { grey, toLevel, toLinear } from "../support/reference.js";
import { nextFrame } from "../support/Stage.js";
import { takeWarnings } from "../support/warnings.js";

const { basic, red, swatches, wall } = props;
const greys = (...levels) => levels.map((level) => [level, level, level]);

describe.each(mounts)("$name", ({ host, mount }) => {
  async function show(objects, options, stageOptions) {
    const stage = await host.reuseStage(stageOptions);
    if (objects.length) stage.add(...objects);
    const surface = mount(stage, options);
    return { stage, pass: surface.pass, shoot: () => stage.shoot(surface) };
  }

  test("saturation lets colour survive", async () => {
    const { shoot } = await show(swatches([red]), { saturation: 0.25 });
    expectPixel((await shoot()).at(), [121, 57, 57]);
  });

  test("exposure scales linear light", async () => {
    const { shoot, pass } = await show(swatches(greys(10, 100, 200)));
    for (const exposure of [-2, 0.5, 1]) {
      pass.exposure = exposure;
      const exposed = (level) => Math.min(255, toLevel(toLinear(level) * 2 ** exposure));
      expectColumns(await shoot(), [10, 100, 200].map(exposed));
    }
  });

  test("the curve is monotonic, and fixes black, mid-grey and white", async () => {
    const ramp = props.picture(props.textureOf(256, 1, (x) => [x, x, x]));
    const { shoot, pass } = await show([ramp], {}, { size: [256, 2] });
    for (const contrast of [-1, -0.3, 0.3, 1]) {
      pass.contrast = contrast;
      const levels = [...(await shoot()).greens.subarray(0, 256)];
      expect(levels).toEqual(levels.toSorted((a, b) => a - b));
      expect([levels[0], levels[255]]).toEqual([0, 255]);
      expect(Math.abs((levels[127] + levels[128]) / 2 - 127.5)).toBeLessThanOrEqual(0.5);
      expect(Math.sign(64 - levels[64])).toBe(Math.sign(contrast));
      expect(Math.sign(levels[192] - 192)).toBe(Math.sign(contrast));
    }
  });

  test.each([[[120, 40]], [[40, 120]]])("the vignette spares the centre at %j", async (size) => {
    const frame = await (await show(swatches(greys(200)), { vignette: 1 }, { size })).shoot();
    expectPixel(frame.at(), 200, 0);
    expect(frame.at(0, 0)[1]).toBeLessThan(20);
    expectFrame(frame, (_, x, y) => frame.at(size[0] - 1 - x, size[1] - 1 - y), 1);
  });

  test("a vignetted dark wall skips no level", async () => {
    const frame = await (await show(swatches(greys(40)), { vignette: 1 }, { size: [256, 256] })).shoot();
    const levels = new Set(frame.greens);
    expect(levels.size).toBe(41 - Math.min(...levels));
    expect(levels.size).toBeGreaterThan(38);
  });

  test("grain is grey, keeps the mean, and is strongest in mid-tones", async () => {
    const { stage, shoot } = await show(swatches(greys(0)), { grain: 1, seed: 3 }, { size: [256, 256] });
    const spreads = [];
    for (const level of [24, 128, 232]) {
      stage.scene.children[0].material.color.copy(props.colorOf([level, level, level]));
      const frame = await shoot();
      expect(frame.colorfulness).toBe(0);
      expect(Math.abs(mean(frame.greens) - level)).toBeLessThan(1);
      spreads.push(mean(frame.greens.map((each) => Math.abs(each - level))));
    }
    expect(spreads[1]).toBeGreaterThan(2 * Math.max(spreads[0], spreads[2]));
    expect(Math.min(...spreads)).toBeGreaterThan(3);
  });

  test("a seed freezes the grain, and null renews it 24 times a second, for days", async () => {
    const { shoot, pass } = await show(swatches(greys(128)), { grain: 1, seed: 1 });
    const now = vi.spyOn(performance, "now");
    const shootAt = async (milliseconds) => {
      now.mockReturnValue(milliseconds);
      return (await shoot()).greens;
    };
    const frozen = await shootAt(1000);
    expect(await shootAt(2000)).toEqual(frozen);
    pass.seed = 1.5;
    expect(await shootAt(2000)).not.toEqual(frozen);

    pass.seed = null;
    const spread = (levels) => mean(levels.map((level) => Math.abs(level - 128)));
    for (const start of [3000, 3 * 24 * 3600e3]) {
      const first = await shootAt(start + 1);
      expect(await shootAt(start + 40)).toEqual(first);
      expect(await shootAt(start + 43)).not.toEqual(first);
      expect(spread(first) / spread(frozen)).toBeCloseTo(1, 0.7);
    }
  });

  test("an empty pixel stays empty, with grain at 1", async () => {
    const { shoot } = await show([], { ...presets.sepia, grain: 1 }, { alpha: true });
    expectFrame(await shoot(), () => [0, 0, 0, 0], 0);
  });

  test("keepColor holds in shadow and across the wrap, and spares near-greys", async () => {
    const kept = [red, [90, 0, 0], [30, 3, 3], [200, 0, 40], [200, 40, 0]];
    const lost = [
      [0, 255, 0],
      [200, 0, 160],
      [200, 160, 0],
      [130, 124, 124],
      [3, 1, 1],
    ];
    const { shoot, pass } = await show(swatches([...kept, ...lost]), { keepColor: "red" }, { size: [60, 4] });
    expectColumns(await shoot(), [...kept, ...lost.map((color) => grey(color))]);
    pass.keepRange = 180;
    expectColumns(await shoot(), [...kept, ...lost.slice(0, 3), 126, 2]);
    pass.keepColor = "white";
    expect((await shoot()).colorfulness).toBe(0);
  });

  test("a kept hue has a soft edge", async () => {
    const hues = props.picture(props.textureOf(256, 1, (x) => [255, x, 0]));
    const frame = await (await show([hues], { keepColor: "red" }, { size: [256, 2] })).shoot();
    const blues = Array.from({ length: 256 }, (_, x) => frame.at(x, 0)[2]);
    expect(Math.max(...blues.slice(1).map((blue, x) => Math.abs(blue - blues[x])))).toBeLessThan(10);
    expect([blues[0], blues[255]]).toEqual([0, 226]);
  });

  test("tints tone the shadows and the highlights", async () => {
    const options = { shadowTint: 0x0000ff, highlightTint: 0xff8000 };
    const { shoot } = await show(swatches(greys(0, 51, 255)), options);
    expectColumns(await shoot(), [0, [10.2, 5.1, 40.8], [255, 128, 0]]);
  });

  test("a preset leaves nothing of the last", async () => {
    const { shoot, pass } = await show(swatches([red, [0, 100, 200]]));
    for (const preset of Object.values(presets)) {
      pass.setValues(preset);
      await shoot();
    }
    // A composer with no depth texture says so for manga.
    expect(takeWarnings().filter((warning) => !warning.includes("outline"))).toEqual([]);
    pass.setValues(presets.noir);
    expect((await shoot()).colorfulness).toBe(0);
    pass.setValues(presets.plain);
    expectColumns(await shoot(), [76.2, 81.5]);
  });

  test("chosen objects stay in colour, with no fringe, behind glass and cut-outs", async () => {
    const { stage, shoot } = await show([], { ...presets.noir, saturation: 1 }, { antialias: true });
    stage.scene.background = new THREE.Color(0x00c0ff);
    const rose = stage.add(new THREE.Mesh(new THREE.CircleGeometry(0.8, 7), basic(red)));
    const pane = wall(basic([0, 0, 255], { transparent: true, opacity: 0.3 }))
      .translateX(1)
      .translateZ(2);
    const leaf = props.picture(props.leafTexture(), { alphaTest: 0.5 }).translateY(1).translateZ(1);
    stage.add(pane, leaf.rotateZ(0.3));
    host.applyGreyscale(stage.scene);
    host.applyGreyscale(rose, { intensity: 0 });
    const frame = await shoot();
    // Red over grey: green equals blue, and neither passes red.
    expectFrame(frame, ([r, g]) => [Math.max(r, g), g, g], 0);
    expect(frame.at(16, 12)[0] - frame.at(16, 12)[1]).toBeGreaterThan(200);
    expect(frame.at(30, 12)[0] - frame.at(30, 12)[1]).toBeGreaterThan(150);
  });

  test("follows changes of size and pixel ratio", async () => {
    const stage = await host.reuseStage();
    stage.add(...swatches([red, [0, 255, 0]]));
    const surface = mount(stage, { vignette: 0.01 });
    for (const [width, height, ratio] of [
      [48, 48, 1],
      [0, 0, 1],
      [20, 30, 2],
      [31, 9, 1.5],
    ]) {
      // WebGPU itself refuses an empty canvas.
      if (width === 0 && host.isNodeHost) continue;
      stage.renderer.setDrawingBufferSize(width, height, ratio);
      if (width === 0) {
        surface.render();
        continue;
      }
      surface.composer?.setSize?.(width, height, false);
      const frame = await stage.shoot(surface);
      expect(frame.width).toBe(Math.floor(width * ratio));
      expectColumns(frame, [76, 150]);
    }
  });

  test("options are checked, clamped and live", async () => {
    const { pass } = await show([], { grain: 3, contrast: -9, vignette: undefined, gain: 1 });
    expect(takeWarnings()).toEqual([expect.stringMatching(/"gain" is not an option.*grain/)]);
    expect(pass).toMatchObject({ grain: 1, contrast: -1, vignette: 0, formula: "rec601", seed: null });
    for (const [option, value, message] of [
      ["grain", Number.NaN, /grain must be a finite number from 0 to 1, but got NaN/],
      ["contrast", "1", /contrast must be a finite number from -1 to 1, but got "1"/],
      ["formula", "rec2020", /formula must be one of "average", .*"adaptive".* but got "rec2020"/],
      ["formula", { weights: [1, 1] }, /formula.weights must be three finite numbers.*\[1, 1\]/],
      ["keepColor", true, /keepColor must be a Color.*or null, but got true/],
    ]) {
      const before = pass[option];
      expect(() => Reflect.set(pass, option, value)).toThrow(message);
      expect(pass[option]).toBe(before);
    }
    pass.grain = undefined;
    expect(pass.grain).toBe(0);
  });

  describe("the adaptive formula", () => {
    /** Plays frames at 20 Hz by a clock of its own, so that the machine's speed does not matter. */
    function playerOf(shoot) {
      let now = performance.now();
      const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
      onTestFinished(() => clock.mockRestore());
      return async (seconds, beforeEach = () => {}) => {
        const frames = [];
        for (let i = 0; i < 20 * seconds; i++) {
          now += 50;
          beforeEach();
          frames.push(await shoot());
          await new Promise((resolve) => setTimeout(resolve, 6));
        }
        return frames;
      };
    }
    const twins = [
      [32, 96, 255],
      [176, 64, 0],
    ];
    const levelsOf = (frame) => frame.columns(2).map(([, green]) => green);

    test("parts two colours within two seconds, without a jump, and then holds", async () => {
      const { shoot, pass } = await show(swatches(twins), { formula: "adaptive" });
      const play = playerOf(shoot);
      const levels = (await play(2)).map(levelsOf);
      expect(levels[0]).toEqual([95, 90]);
      expect(Math.abs(levels.at(-1)[0] - levels.at(-1)[1])).toBeGreaterThanOrEqual(30);
      for (let i = 1; i < levels.length; i++) expectPixel([...levels[i], 0], [...levels[i - 1], 0], 9);
      for (const frame of await play(1)) expectColumns(frame, levels.at(-1));

      pass.formula = "rec601";
      expectColumns(await shoot(), [95, 90]);
    });

    test.runIf(mount === host.mainPass)("lets no grey jump during a slow orbit", async () => {
      const { stage, shoot } = await show([], { formula: "adaptive" });
      const colors = [...twins, [0, 150, 0], [230, 30, 130]];
      for (const [i, color] of colors.entries()) {
        stage
          .add(wall(basic(color, { side: THREE.DoubleSide })))
          .rotateY((i * Math.PI) / 2)
          .translateZ(1);
      }
      const probe = new THREE.Mesh(new THREE.PlaneGeometry(0.2, 0.2), basic(red));
      stage.add(stage.camera.add(probe.translateZ(-1)));
      const orbit = () => stage.camera.translateZ(-5).rotateY(0.02).translateZ(5);
      const levels = (await playerOf(shoot)(4, orbit)).map((frame) => frame.at()[1]);
      expect(new Set(levels).size).toBeGreaterThan(1);
      // Three levels a frame at 60 Hz.
      expect(Math.max(...levels.slice(1).map((level, i) => Math.abs(level - levels[i])))).toBeLessThanOrEqual(
        9,
      );
    });

    test("can be disposed twice with a read in flight", async () => {
      const stage = await host.reuseStage();
      stage.add(...swatches(twins));
      const surface = mount(stage, { formula: "adaptive" });
      const read = vi.spyOn(stage.renderer, "readRenderTargetPixelsAsync");
      await nextFrame();
      surface.render();
      surface.pass.dispose();
      surface.pass.dispose();
      expect(await Promise.allSettled(read.mock.results.map(({ value }) => value))).toHaveLength(1);
      expectColumns(await stage.shoot(), twins);
    });
  });
});
