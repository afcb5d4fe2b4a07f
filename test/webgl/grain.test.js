import { expect, test } from "vitest";
import { mean } from "../support/Frame.js";
import { basic, wall } from "../support/props.js";
import { createStage, passes } from "../support/webglHosts.js";

async function shootGrain(size, options) {
  const stage = createStage({ size });
  stage.add(wall(basic([128, 128, 128])));
  return (await stage.shoot(passes.NoirRenderer(stage, { grain: 1, seed: 5, ...options }))).greens;
}

/** How alike the grain is to itself, `shift` pixels further on: 1 is the same, 0 unrelated. */
function correlation(levels, shift, step = 1) {
  const centre = mean(levels);
  let [product, square] = [0, 0];
  for (let i = 0; i + shift < levels.length; i += step) {
    product += (levels[i] - centre) * (levels[i + shift] - centre);
    square += (levels[i] - centre) ** 2;
  }
  return product / square;
}

test("grain looks the same at 720p and at 4K", async () => {
  const [small, large] = [await shootGrain([1280, 720]), await shootGrain([3840, 2160])];
  let worst = 0;
  for (let y = 0; y < 720; y += 7) {
    for (let x = 0; x < 1280; x++) {
      worst = Math.max(worst, Math.abs(small[1280 * y + x] - large[3840 * (3 * y + 1) + 3 * x + 1]));
    }
  }
  expect(worst).toBeLessThanOrEqual(2);
  expect(correlation(large, 1, 11)).toBeGreaterThan(0.7);
});

test("grain is never finer than a pixel", async () => {
  expect(await shootGrain([64, 64], { grainSize: 0 })).toEqual(await shootGrain([64, 64], { grainSize: 11 }));
});

test("no row, column or patch of grain repeats", async () => {
  const levels = await shootGrain([1280, 720]);
  const shifts = [3, 4, 8, 16, 32, 64, 128, 256, 512, 1024];
  for (const shift of shifts.flatMap((pixels) => [pixels, 1280 * (pixels % 720), 1281 * (pixels % 720)])) {
    expect(Math.abs(correlation(levels, shift, 5)), `shift ${shift}`).toBeLessThan(0.02);
  }

  // A patch of the corner, sought everywhere else in the frame.
  const patch = Array.from({ length: 144 }, (_, i) => 1280 * Math.floor(i / 12) + (i % 12));
  let nearest = Number.POSITIVE_INFINITY;
  for (let start = 3 * 1280; start < 708 * 1280; start++) {
    let distance = 0;
    for (const offset of patch) distance += Math.abs(levels[offset] - levels[start + offset]);
    nearest = Math.min(nearest, distance / patch.length);
  }
  const typical = mean(patch.map((offset) => Math.abs(levels[offset] - levels[offset + 99])));
  expect(nearest).toBeGreaterThan(0.6 * typical);
});
