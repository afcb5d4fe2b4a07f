import fc from "fast-check";
import { Group } from "three";
import { applyGreyscale, mixLooks, NoirPass, presets, toGrey } from "three-noir";
import { expect, test, vi } from "vitest";
import { withoutNoise } from "../support/everyOption.js";
import { chartColor } from "../support/props.js";
import { clampLevel, everyFormula, grey } from "../support/reference.js";
import { looked } from "../support/referenceLook.js";

fc.configureGlobal({ seed: 16, numRuns: 200 });
const share = fc.integer({ min: 0, max: 1000 }).map((thousandths) => thousandths / 1000);
const preset = fc.constantFrom(...Object.values(presets));

test("gives every option, with numbers and colours in between", () => {
  const look = mixLooks({ contrast: 1, shadowTint: 0x000000 }, { vignetteCenter: [1, 0] }, 0.25);
  expect(Object.keys(look)).toEqual(Object.keys(presets.plain));
  expect(look).toMatchObject({ contrast: 0.75, formula: "rec601", vignetteCenter: { x: 0.625, y: 0.375 } });
  expect(look.shadowTint.getHex()).toBe(0x404040);
});

test("the way back is the same path, and every point on it is a valid look", () => {
  const pass = new NoirPass();
  fc.assert(
    fc.property(preset, preset, share, (a, b, t) => {
      const [there, back] = [mixLooks(a, b, t), mixLooks(b, a, 1 - t)];
      pass.setValues(there);
      for (const name of ["contrast", "exposure", "blackPoint", "glow"])
        expect(there[name]).toBeCloseTo(back[name], 9);
      expect(toGrey([0.9, 0.4, 0.1], there.formula)).toBeCloseTo(toGrey([0.9, 0.4, 0.1], back.formula), 9);
    }),
  );
});

test("a mixed formula's grey lies between the two greys", () => {
  const inRange = fc.constantFrom(...everyFormula.slice(0, 8), everyFormula[9], everyFormula[10]);
  const color = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
  fc.assert(
    fc.property(inRange, inRange, share, color, (from, to, t, bytes) => {
      const { formula } = mixLooks({ formula: from }, { formula: to }, t);
      const expected = (1 - t) * clampLevel(grey(bytes, from)) + t * clampLevel(grey(bytes, to));
      expect(
        255 *
          toGrey(
            bytes.map((level) => level / 255),
            formula,
          ),
      ).toBeCloseTo(expected, 1);
    }),
  );
});

test("a tween that is interrupted again and again does not grow", () => {
  const looks = Object.values(presets);
  let look = presets.plain;
  for (let i = 0; i < 500; i++) look = mixLooks(look, looks[i % looks.length], 0.3);
  expect(look.formula.mix.length).toBeLessThanOrEqual(looks.length);
});

test("takes a pass or a handle as the look that it has now", () => {
  const warn = vi.spyOn(console, "warn");
  const look = { contrast: 0.7, formula: "oklab", grain: 0.2 };
  for (const holder of [new NoirPass(look), applyGreyscale(new Group(), look)]) {
    expect(mixLooks(holder, presets.sepia, 0)).toMatchObject(look);
  }
  expect(warn).not.toHaveBeenCalled();
});

test("clamps t, and refuses bad input", () => {
  expect(mixLooks({ lift: 0 }, { lift: 0.5 }, 1.2).lift).toBe(0.5);
  expect(() => mixLooks({ formula: "adaptive" }, {}, 0)).toThrow(/formula must be.*but got "adaptive"/);
  expect(() => mixLooks({}, { grain: "1" }, 0)).toThrow(/grain must be a finite number/);
  expect(() => mixLooks({}, {}, Number.NaN)).toThrow(/t must be a finite number from 0 to 1/);
});

/** A look on a sample of the chart's colours, spread over the frame. */
function draw(look) {
  const toHex = (value) => (value?.isColor ? value.getHex() : (value?.toArray?.() ?? value));
  const entries = Object.entries(withoutNoise(look)).map(([name, value]) => [name, toHex(value)]);
  const plain = { ...Object.fromEntries(entries), keepColors: look.keepColors.map(toHex) };
  const places = Array.from({ length: 64 }, (_, i) => [i, (i * 27) % 64]);
  return places.flatMap(([x, y]) => looked(chartColor(x, y), plain, [x / 64, y / 64]));
}

const largestMove = (from, to) => from.reduce((most, level, i) => Math.max(most, Math.abs(level - to[i])), 0);

function expectSmooth(a, b, label) {
  const frames = Array.from({ length: 101 }, (_, step) => draw(mixLooks(a, b, step / 100)));
  expect(largestMove(frames[0], draw({ ...presets.plain, ...a })), label).toBeLessThanOrEqual(1);
  expect(largestMove(frames[100], draw({ ...presets.plain, ...b })), label).toBeLessThanOrEqual(1);
  expect(
    Math.max(...frames.slice(1).map((frame, i) => largestMove(frames[i], frame))),
    label,
  ).toBeLessThanOrEqual(10);
}

const names = Object.keys(presets);

test.each(names.slice(1))("from %s to each earlier preset, it meets both ends and nothing jumps", (name) => {
  for (const other of names.slice(0, names.indexOf(name))) expectSmooth(presets[name], presets[other], other);
});

test("nothing jumps between different kept colours, nor from the middle of another mix", () => {
  const kept = { keepColors: [0x0000ff, 0x00ff00], formula: "value" };
  expectSmooth({ keepColor: 0xff0000, formula: "oklab" }, kept, "kept");
  expectSmooth(mixLooks(presets.silent, presets.redOnly, 0.4), presets.infrared, "interrupted");
});

test("what cannot be blended switches at the middle, whatever the levels' pace", () => {
  const first = {
    outlineInvert: true,
    outlineColor: 0xff0000,
    patternAntialias: false,
    seed: 3,
    whitePoint: 0.2,
  };
  const switched = ({ outlineInvert, outlineColor, patternAntialias, seed }) => [
    outlineInvert,
    outlineColor !== null,
    patternAntialias,
    seed,
  ];
  expect(switched(mixLooks(first, {}, 0.6))).toEqual([false, false, true, null]);
  expect(switched(mixLooks({}, first, 0.4))).toEqual([false, false, true, null]);
  expect(switched(mixLooks({}, first, 0.5))).toEqual([true, true, false, 3]);
});
