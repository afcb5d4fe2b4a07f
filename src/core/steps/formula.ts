import { oklabCones, oklabLightness } from "../formulas/formulas.js";
import { termsOf } from "../formulas/terms.js";
import { defineStep, type Step } from "./Step.js";

// A formula is a sum of terms, and each kind of term is a step that adds to the tone. ../formulas/terms.ts explains them.

const none = [0, 0, 0, 0] as const;

export const hues = defineStep({
  name: "hues",
  options: {},
  isUsed: ({ formula }) => termsOf(formula).minima !== undefined,
  uniforms: ({ formula }) => ({ weights: termsOf(formula).minima ?? none }),
});

export const linearLight = defineStep({
  name: "linearLight",
  options: {},
  isUsed: ({ formula }) => termsOf(formula).linear !== undefined,
  uniforms({ formula }) {
    const [first, second] = termsOf(formula).linear ?? [none, none];
    return { first, second };
  },
});

export const oklab = defineStep({
  name: "oklab",
  options: {},
  isUsed: ({ formula }) => termsOf(formula).oklab !== undefined,
  uniforms: ({ formula }) => ({ fraction: termsOf(formula).oklab ?? 0 }),
  constants: { cones: oklabCones.flat(), lightness: oklabLightness },
});

/** The channel weights, which every formula has. This step comes last and clamps the sum. */
export const channels = defineStep({
  name: "channels",
  options: {},
  isUsed: () => true,
  uniforms: ({ formula }) => ({ weights: termsOf(formula).channels }),
  gain: ({ formula }) => termsOf(formula).gain,
});

export const formulaSteps: readonly Step[] = [hues, linearLight, oklab, channels];
