import { mixLooks, presets } from "three-noir";
import { expect, test } from "vitest";
import { chartTexture, picture } from "../support/props.js";
import { passes, reuseStage } from "../support/webglHosts.js";

const clean = (look) => ({ ...look, grain: 0, flicker: 0, dust: 0, scratches: 0 });
const names = Object.keys(presets);

function showChart() {
  const stage = reuseStage({ size: [64, 64] });
  stage.add(picture(chartTexture()));
  const surface = passes.NoirRenderer(stage);
  return (look) => {
    surface.pass.setValues(clean(look));
    surface.render();
    return stage.read().data;
  };
}

const largestMove = (from, to) => from.reduce((most, level, i) => Math.max(most, Math.abs(level - to[i])), 0);

function expectSmooth(draw, a, b, label) {
  let last = draw(mixLooks(a, b, 0));
  expect(largestMove(last, draw({ ...presets.plain, ...a })), label).toBeLessThanOrEqual(1);
  for (let step = 1; step <= 100; step++) {
    const next = draw(mixLooks(a, b, step / 100));
    expect(largestMove(last, next), `${label}, step ${step}`).toBeLessThanOrEqual(10);
    last = next;
  }
  expect(largestMove(last, draw({ ...presets.plain, ...b })), label).toBeLessThanOrEqual(1);
}

// The way back is the same path: test/core/mixLooks.test.js holds that.
test.each(names.slice(1))("from %s to each earlier preset, it meets both ends and nothing jumps", (name) => {
  const draw = showChart();
  for (const other of names.slice(0, names.indexOf(name)))
    expectSmooth(draw, presets[name], presets[other], other);
});

test("nothing jumps between different kept colours, nor from the middle of another mix", () => {
  const draw = showChart();
  expectSmooth(
    draw,
    { keepColor: "red", formula: "oklab" },
    { keepColors: ["blue", "lime"], formula: "value" },
    "kept",
  );
  expectSmooth(draw, mixLooks(presets.silent, presets.redOnly, 0.4), presets.infrared, "interrupted");
});
