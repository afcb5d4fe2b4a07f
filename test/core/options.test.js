import fc from "fast-check";
import { Color, Group, Vector3 } from "three";
import { applyGreyscale, GreyscaleMaterial, NoirPass, presets } from "three-noir";
import { expect, test, vi } from "vitest";

fc.configureGlobal({ seed: 25, numRuns: 100 });

const ranges = {
  saturation: [0, 1],
  keepRange: [0, 180],
  exposure: [-16, 16],
  contrast: [-1, 1],
  vignette: [0, 1],
  grain: [0, 1],
  grainSize: [0, 32],
  intensity: [0, 1],
  keepSaturation: [0, 1],
  keepAmount: [0, 1],
  structure: [-1, 1],
  glow: [0, 1],
  glowSize: [0, 4],
  blackPoint: [0, 1],
  whitePoint: [0, 1],
  lift: [0, 1],
  patternAngle: [-180, 180],
  gamma: [0.1, 10],
  outlineAngle: [0, 180],
  vignetteSize: [0, 2],
  flicker: [0, 1],
  dust: [0, 1],
  scratches: [0, 1],
  preserveLuminance: [0, 1],
};

test.each(Object.entries(ranges))(
  "%s is clamped to %j, and takes only finite numbers",
  (name, [min, max]) => {
    const pass = new NoirPass();
    const notFinite = fc.anything().filter((value) => value !== undefined && !Number.isFinite(value));
    fc.assert(
      fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), notFinite, (good, bad) => {
        pass[name] = good;
        expect(() => Reflect.set(pass, name, bad)).toThrow(
          `${name} must be a finite number from ${min} to ${max}, but got`,
        );
        expect(pass[name]).toBe(Math.max(min, Math.min(max, good)));
      }),
    );
  },
);

test("undefined takes the default, as an option and as a property", () => {
  const pass = new NoirPass({ keepRange: undefined, contrast: 1, keepColor: "red" });
  Object.assign(pass, { contrast: undefined, keepColor: undefined });
  expect([pass.keepRange, pass.contrast, pass.keepColor]).toEqual([25, 0, null]);
});

test("one bad option changes none of the others", () => {
  const group = new Group();
  const handle = applyGreyscale(group, { intensity: 0.25 });
  expect(() => applyGreyscale(group, { intensity: 1, formula: "luma" })).toThrow(/"luma"/);
  expect([handle.intensity, handle.formula]).toEqual([0.25, "rec601"]);
});

test("an unknown key warns, and names the known ones", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(new NoirPass({ grian: 1 }).grian).toBeUndefined();
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/"grian" is not an option here. Did you mean "grain"\?$/)],
  ]);
  warn.mockRestore();
});

test("colours, vectors and weights are copied in, and keep their identity", () => {
  const [color, direction, weights] = [new Color("red"), new Vector3(0, 1, 0), [1, 0, 0]];
  const material = new GreyscaleMaterial({ formula: { weights } });
  const own = [material.color, material.lightDirection];
  Object.assign(material, { color, lightDirection: direction });
  color.set("blue");
  direction.y = weights[0] = Number.NaN;
  expect(material.color).toBe(own[0]);
  expect(material.lightDirection).toBe(own[1]);
  expect([own[0].getHex(), own[1].y, material.formula.weights]).toEqual([0xff0000, 1, [1, 0, 0]]);
});

test("presets are complete and frozen", () => {
  for (const preset of Object.values(presets)) {
    expect(Object.keys(preset)).toEqual(Object.keys(presets.plain));
    expect(
      [
        presets,
        preset,
        preset.formula,
        preset.formula.weights,
        preset.formula.hues,
        preset.keepColors,
        preset.vignetteCenter,
      ].every(Object.isFrozen),
    ).toBe(true);
  }
  expect(presets.noir).toMatchObject({ shadowTint: 0xffffff, highlightTint: 0xffffff, saturation: 0 });
});
