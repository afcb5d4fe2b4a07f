import { Color } from "three";
import { type CustomFormula, type Formula, type HueFormula, toGrey } from "three-noir";

// To edit a formula as weights or as hues, it is first restated as the one of that kind which changes the picture least.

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

/** Some of a picture's colours. The pure hues follow, and settle what the picture leaves open. */
export function colorsOf({ data }: ImageData): RGB[] {
  const colors = Array.from({ length: sampleCount }, (_, i) => {
    const start = 4 * Math.floor((((i * Math.SQRT2) % 1) * data.length) / 4);
    return [...data.subarray(start, start + 3)].map((level) => level / 255);
  });
  return [...colors, ...Object.values(pureHues)];
}

/** Nudges each number in turn, by ever smaller steps, for as long as the greys come nearer to the original's. */
function approach<Kind extends Formula>(
  original: Formula,
  colors: RGB[],
  start: number[],
  toFormula: (numbers: number[]) => Kind,
): { formula: Kind; error: number } {
  const greys = colors.map((color) => toGrey(color, original));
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

const pureGreys = (formula: Formula, colors: RGB[]): number[] =>
  colors.map((color) => +toGrey(color, formula).toFixed(3));

export function asHues(formula: Formula, colors: RGB[]): HueFormula {
  const start = pureGreys(formula, Object.values(pureHues));
  return approach(formula, colors, start, (hues) => ({ hues }) as unknown as HueFormula).formula;
}

export function asWeights(formula: Formula, colors: RGB[]): CustomFormula {
  const greys = pureGreys(formula, [pureHues.red, pureHues.green, pureHues.blue]);
  const lights = greys.map((grey) => +new Color(grey, 0, 0).convertSRGBToLinear().r.toFixed(3));
  const [encoded, linear] = (["srgb", "linear"] as const).map((space) =>
    approach(
      formula,
      colors,
      space === "srgb" ? greys : lights,
      (weights) => ({ weights, space }) as unknown as CustomFormula,
    ),
  );
  return (linear.error < encoded.error ? linear : encoded).formula;
}
