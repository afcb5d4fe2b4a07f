import { describe, expect, test } from "vitest";
import { hosts } from "#hosts";
import { mean } from "../support/Frame.js";
import { basic, picture, textureOf, wall } from "../support/props.js";
import { toLinear } from "../support/reference.js";

describe.each(hosts)("$name", ({ reuseStage, mainPass }) => {
  async function wornFrames(options, seeds) {
    const stage = await reuseStage({ size: [320, 240] });
    stage.add(wall(basic([128, 128, 128])));
    const surface = mainPass(stage, options);
    const frames = [];
    for (const seed of seeds) {
      surface.pass.seed = seed;
      frames.push(await stage.shoot(surface));
    }
    return frames;
  }
  const marksOf = (frame) => [...frame.pixels()].filter(([pixel]) => Math.abs(pixel[1] - 128) > 8);

  test("dust is a few specks, which repeat for a seed", async () => {
    const [first, other, again] = await wornFrames({ dust: 1 }, [1, 2, 1]);
    expect(again.greens).toEqual(first.greens);
    expect(other.greens).not.toEqual(first.greens);
    const marks = marksOf(first);
    expect(marks.length).toBeGreaterThan(30);
    expect(marks.length).toBeLessThan(0.01 * 320 * 240);
  });

  test("scratches are a few upright lines, which last from one film frame to the next", async () => {
    const frames = await wornFrames({ scratches: 1 }, [1, 2]);
    const [columns, next] = frames.map((frame) => new Set(marksOf(frame).map(([, x]) => x)));
    expect(columns.size).toBeLessThanOrEqual(8);
    expect(marksOf(frames[0]).length / columns.size).toBeGreaterThan(80);
    for (const x of columns) expect([...next].some((other) => Math.abs(other - x) <= 2)).toBe(true);
  });

  test("flicker at 1 is visible, keeps the mean, and stays under WCAG's flash threshold", async () => {
    const stage = await reuseStage({ size: [256, 1] });
    stage.add(picture(textureOf(256, 1, (x) => [x, x, x])));
    const surface = mainPass(stage, { flicker: 1 });
    const ramps = [];
    for (let seed = 0; seed < 48; seed++) {
      surface.pass.seed = seed;
      ramps.push((await stage.shoot(surface)).greens);
    }
    const swingAt = (x, scale) =>
      scale(Math.max(...ramps.map((ramp) => ramp[x]))) - scale(Math.min(...ramps.map((ramp) => ramp[x])));
    expect(swingAt(128, Number)).toBeGreaterThan(9);
    expect(Math.abs(mean(ramps.map((ramp) => ramp[128])) - 128)).toBeLessThan(1.5);
    for (let x = 0; x < 256; x++) expect(swingAt(x, toLinear)).toBeLessThan(0.1);
  });
});
