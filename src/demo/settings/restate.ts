import { Color } from "three";
import { type CustomFormula, type Formula, type HueFormula, toGrey } from "three-noir";

// Before a formula is edited as weights or as hues, it is converted to the formula of that kind that changes the picture
// least.

type RGB = number[];

export const pureHues = {
  red: [1, 0, 0],
  yellow: [1, 1, 0],
  green: [0, 1, 0],
  cyan: [0, 1, 1],
  blue: [0, 0, 1],
  magenta: [1, 0, 1],
};

const sampleCount = 400;

/** Samples a picture's colours, at the same positions for any picture of that size. */
export function colorsOf({ data }: ImageData): RGB[] {
  return Array.from({ length: sampleCount }, (_, i) => {
    const start = 4 * Math.floor((((i * Math.SQRT2) % 1) * data.length) / 4);
    return [...data.subarray(start, start + 3)].map((level) => level / 255);
  });
}

/** Adjusts each number in turn, by ever smaller steps, while the greys get closer to the wanted ones. */
function approach<Kind extends Formula>(
  colors: RGB[],
  greys: number[],
  start: number[],
  toFormula: (numbers: number[]) => Kind,
): { formula: Kind; error: number } {
  const errorOf = (numbers: number[]): number => {
    const formula = toFormula(numbers);
    return colors.reduce((sum, color, i) => sum + (toGrey(color, formula) - greys[i]) ** 2, 0);
  };
  let best = { numbers: start, error: errorOf(start) };
  for (let step = 0.256; step >= 0.001; ) {
    const before = best;
    for (const index of start.keys()) {
      for (const change of [step, -step]) {
        const numbers = best.numbers.with(index, +(best.numbers[index] + change).toFixed(3));
        const error = errorOf(numbers);
        if (error < 0.99 * best.error - 1e-6) best = { numbers, error };
      }
    }
    if (best === before) step /= 2;
  }
  return { formula: toFormula(best.numbers), error: best.error };
}

const greysOf = (formula: Formula, colors: RGB[]): number[] => colors.map((color) => toGrey(color, formula));
const rounded = (numbers: number[]): number[] => numbers.map((each) => +each.toFixed(3));
const inSpace = (space: string) => (weights: number[]) => ({ weights, space }) as unknown as CustomFormula;

/** Returns the weights that best reproduce the greys of some colours. */
export const weightsBehind = (colors: RGB[], greys: number[]): CustomFormula =>
  approach(colors, greys, [0.333, 0.333, 0.333], inSpace("srgb")).formula;

/** Fits a hue mix. It starts from the greys of the pure hues, which decides the hues that the picture lacks. */
export function asHues(formula: Formula, colors: RGB[]): HueFormula {
  const start = rounded(greysOf(formula, Object.values(pureHues)));
  return approach(colors, greysOf(formula, colors), start, (hues) => ({ hues }) as unknown as HueFormula)
    .formula;
}

export function asWeights(formula: Formula, colors: RGB[]): CustomFormula {
  const greys = greysOf(formula, colors);
  const primaries = greysOf(formula, [pureHues.red, pureHues.green, pureHues.blue]);
  const lights = new Color().fromArray(primaries).convertSRGBToLinear().toArray();
  const encoded = approach(colors, greys, rounded(primaries), inSpace("srgb"));
  const linear = approach(colors, greys, rounded(lights), inSpace("linear"));
  return (linear.error < encoded.error ? linear : encoded).formula;
}
