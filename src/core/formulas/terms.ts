import { srgb } from "../srgb.js";
import type { Formula, SingleFormula } from "./formulas.js";
import { type CustomFormula, type HueFormula, namedFormulas } from "./formulas.js";

type Four = [number, number, number, number];

/**
 * A formula written as a sum of terms, which lets any two formulas be mixed. Each kind of term is a step of the look. A
 * term that the formula does not need is `undefined`.
 */
export interface Terms {
  /** Weights on the sRGB channels. */
  channels: [number, number, number];
  /** The weights of min(r, g), min(g, b), min(b, r) and min(r, g, b). */
  minima?: Four;
  /** Two formulas on linear light, each as three channel weights followed by its weight in the mix. */
  linear?: [Four, Four];
  /** The weight of Oklab's grey in the mix. */
  oklab?: number;
  /** The largest change in grey per unit of change in a channel. */
  gain: number;
}

function addWeights(sum: number[], weights: readonly number[], fraction: number): void {
  for (const [i, weight] of weights.entries()) sum[i] += fraction * weight;
}

/**
 * Adds a hue mixer, as weights on the channels and on their minima, so that no shader has to sort channels. A secondary
 * hue's weight is what its two primaries do not supply, and white's is the remainder.
 */
function addHues(terms: Terms, { hues }: HueFormula, fraction: number): void {
  const [red, yellow, green, cyan, blue, magenta] = hues;
  const white = 1 + red + green + blue - yellow - cyan - magenta;
  terms.minima ??= [0, 0, 0, 0];
  addWeights(terms.channels, [red, green, blue], fraction);
  addWeights(
    terms.minima,
    [yellow - red - green, cyan - green - blue, magenta - blue - red, white],
    fraction,
  );
}

/** Adds a formula on linear light. There are two slots, so a third formula is averaged into the weaker one. */
function addLinear(terms: Terms, weights: readonly number[], fraction: number): void {
  terms.linear ??= [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  const [first, second] = terms.linear;
  const slot = first[3] <= second[3] ? first : second;
  slot[3] += fraction;
  for (let i = 0; i < 3; i++) slot[i] += ((weights[i] - slot[i]) * fraction) / slot[3];
}

function gainOf(definition: CustomFormula | HueFormula | "oklab"): number {
  if (definition === "oklab") return 1;
  if ("hues" in definition) return Math.max(...definition.hues, 1) - Math.min(...definition.hues, 0);
  const { weights, space } = definition;
  // A negative weight can cancel bright light down to near black, where the sRGB curve is steepest.
  const slope = space === "linear" && Math.min(...weights) < 0 ? srgb.toeSlope : 1;
  return slope * weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
}

function add(terms: Terms, formula: SingleFormula, fraction: number): void {
  const definition = typeof formula === "string" ? namedFormulas[formula] : formula;
  terms.gain += fraction * gainOf(definition);
  if (definition === "oklab") terms.oklab = (terms.oklab ?? 0) + fraction;
  else if ("hues" in definition) addHues(terms, definition, fraction);
  else if (definition.space === "linear") addLinear(terms, definition.weights, fraction);
  else addWeights(terms.channels, definition.weights, fraction);
}

export function partsOf(formula: Formula): readonly (readonly [SingleFormula, number])[] {
  return typeof formula === "object" && "mix" in formula ? formula.mix : [[formula, 1]];
}

const termsByName = /* @__PURE__ */ new Map<Formula, Terms>();
const termsByObject = /* @__PURE__ */ new WeakMap<object, Terms>();

/** Returns the terms of a validated formula. They are cached, since a validated formula is frozen. */
export function termsOf(formula: Formula): Terms {
  const cache = (typeof formula === "string" ? termsByName : termsByObject) as typeof termsByName;
  let terms = cache.get(formula);
  if (!terms) {
    terms = { channels: [0, 0, 0], gain: 0 };
    for (const [part, fraction] of partsOf(formula)) if (fraction > 0) add(terms, part, fraction);
    cache.set(formula, terms);
  }
  return terms;
}

/**
 * A part of a mix with a smaller weight is invisible. Dropping it stops a mix from growing when tweens are interrupted.
 */
const minFraction = 1e-4;

/** Returns the formula whose grey is the linear interpolation of two formulas' greys at `t`. */
export function mixFormulas(from: Formula, to: Formula, t: number): Formula {
  const parts = new Map<string, readonly [SingleFormula, number]>();
  const add = (formula: Formula, weight: number): void => {
    for (const [part, fraction] of partsOf(formula)) {
      const key = JSON.stringify(part);
      parts.set(key, [part, Math.min(1, (parts.get(key)?.[1] ?? 0) + fraction * weight)]);
    }
  };
  add(from, 1 - t);
  add(to, t);
  const mix = [...parts.values()].filter(([, fraction]) => fraction >= minFraction);
  return mix.length === 1 && mix[0][1] > 1 - 2 * minFraction ? mix[0][0] : { mix };
}
