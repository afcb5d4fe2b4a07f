// The one list of the look's options. The tests of defaults, of agreement and of random looks all read it.
import fc from "fast-check";
import { everyFormula } from "./reference.js";

const between = (min, max) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
const hex = fc.integer({ min: 0, max: 0xffffff });
const [black, white] = [0, 1].map((level) => ({ r: level, g: level, b: level }));

// Each group is one step. An option is [its default, a value that turns it on, the values for a random look].

/** The steps that test/support/referenceLook.js works out exactly. */
const exactSteps = [
  { formula: ["rec601", "oklab", fc.constantFrom(...everyFormula)] },
  {
    saturation: [0, 0.2, between(0, 0.5)],
    keepColor: [null, 0xff2000, fc.constantFrom(0xff0000, 0x00c0ff)],
    keepColors: [[], [0x0040ff, 0x00ff00]],
    keepRange: [25, 40, between(30, 90)],
    keepSaturation: [0, 0.3],
    keepAmount: [1, 0.8],
  },
  { exposure: [0, 0.3, between(-2, 1)] },
  { blackPoint: [0, 0.05, between(0, 0.2)], whitePoint: [1, 0.95, between(0.8, 1)] },
  { gamma: [1, 0.8, between(0.5, 1.2)] },
  { contrast: [0, 0.5, between(-1, 0.5)] },
  { lift: [0, 0.1, between(0, 0.5)] },
  {
    vignette: [0, 0.6, between(0, 1)],
    vignetteColor: [black, 0x302010, hex],
    vignetteSize: [1, 0.9, between(0.5, 2)],
    vignetteCenter: [{ x: 0.5, y: 0.5 }, [0.4, 0.6]],
  },
  {
    shadowTint: [white, 0xc0d0ff, hex],
    highlightTint: [white, 0xffe8c0, hex],
    preserveLuminance: [0, 0.5, between(0, 1)],
  },
  { inkColor: [black, 0x100818, hex], paperColor: [white, 0xfff8e8, hex] },
  { intensity: [1, 0.9, between(0, 1)] },
];

/** The steps that read noise or neighbouring pixels, and have tests of their own. */
const filmSteps = [
  { structure: [0, 0.4, between(-1, 1)] },
  { glow: [0, 0.4, between(0, 1)], glowSize: [1, 2] },
  { flicker: [0, 1, between(0, 1)], dust: [0, 1, between(0, 1)], scratches: [0, 1, between(0, 1)] },
  { grain: [0, 0.5, between(0, 1)], grainSize: [1, 20], seed: [null, 7] },
];

export const patterns = ["bayer", "noise", "dots", "lines"];

/** The steps that draw in ink. */
const printSteps = [
  {
    outline: [0, 0.8, between(0, 1)],
    outlineSize: [1, 8],
    outlineAngle: [30, 20],
    outlineParts: [false, true],
    outlineInnerSize: [1, 0.6],
    outlineColor: [null, 0x802000],
    outlineInvert: [false, true],
  },
  {
    shades: [0, 32, fc.constantFrom(0, 2, 3, 16)],
    pattern: ["none", "dots", fc.constantFrom("none", ...patterns)],
    patternSize: [1, 8, between(0, 16)],
    patternAngle: [0, 20, between(-180, 180)],
    patternAntialias: [true, false, fc.boolean()],
  },
];

const allSteps = [...exactSteps, ...filmSteps, ...printSteps];

function column(steps, index) {
  const entries = steps.flatMap(Object.entries).map(([name, row]) => [name, row[index]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Random looks, in which each of the steps is on or off. */
function anyOf(steps) {
  const parts = steps.map((step) => fc.oneof(fc.constant({}), fc.record(column([step], 2))));
  return fc.tuple(...parts).map((options) => Object.assign({}, ...options));
}

export const defaults = column(allSteps, 0);
export const everyExactOption = column(exactSteps, 1);
export const everyFilmOption = column([...exactSteps, ...filmSteps], 1);
export const everyOption = column(allSteps, 1);
export const anyExactLook = anyOf(exactSteps);
export const anyLook = anyOf(allSteps);

/** A look without the steps that referenceLook.js cannot work out. */
export const withoutNoise = (look) => ({ ...look, ...column([...filmSteps, ...printSteps], 0) });
