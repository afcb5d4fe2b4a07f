import type { Recipe } from "../Recipe.js";
import { contrast } from "./contrast.js";
import { dither } from "./dither.js";
import { dots } from "./dots.js";
import { exposure } from "./exposure.js";
import { formulaSteps } from "./formula.js";
import { gamma } from "./gamma.js";
import { glow } from "./glow.js";
import { grain } from "./grain.js";
import { ink } from "./ink.js";
import { keep, keepHue } from "./keep.js";
import { levels } from "./levels.js";
import { lift } from "./lift.js";
import { lines } from "./lines.js";
import { outline, outlineColor } from "./outline.js";
import type { Step } from "./Step.js";
import { shades } from "./shades.js";
import { structure } from "./structure.js";
import { tints } from "./tints.js";
import { vignette } from "./vignette.js";
import { wear } from "./wear.js";

const order = [
  keep,
  structure,
  glow,
  exposure,
  levels,
  gamma,
  contrast,
  lift,
  keepHue,
  vignette,
  wear,
  grain,
  // Dots and lines come before the outlines, whose smooth borders they would break up.
  dots,
  lines,
  outline,
  shades,
  dither,
  tints,
  ink,
  outlineColor,
] as const;

/** Every step, in the order in which they run. */
export const steps: readonly Step[] = [...formulaSteps, ...order];

const stepsByRecipe = new Map<Recipe, readonly Step[]>();

/** Returns the steps that a recipe includes, in order. The result is cached, since each draw asks. */
export function stepsIn(recipe: Recipe): readonly Step[] {
  if (!stepsByRecipe.has(recipe))
    stepsByRecipe.set(
      recipe,
      steps.filter((step) => recipe.has(step)),
    );
  return stepsByRecipe.get(recipe) as readonly Step[];
}

export const goesBeyondFormula = (recipe: Recipe): boolean => order.some((step) => recipe.has(step));

/** Tells whether a step acts on the continuous picture, before any pattern or line is drawn. */
export const comesBeforeInk = (step: Step): boolean => steps.indexOf(step) < steps.indexOf(dots);

type PropertiesOf<Steps> = Steps extends readonly [Step<infer Own, infer _Uniforms>, ...infer Others]
  ? Own & PropertiesOf<Others>
  : unknown;

/** The options of all steps, as live properties. */
export type StepProperties = PropertiesOf<typeof order>;
