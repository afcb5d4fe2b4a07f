import edges from "../../../shaders/edges.glsl?raw";
import input from "../../../shaders/input.glsl?raw";
import primaries from "../../../shaders/primaries.glsl?raw";
import { blurConstants, blurLayout } from "../../core/passes/blur.js";
import { edgeConstants, edgeLayout } from "../../core/passes/edges.js";
import { needs, passLayout } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { maxHalfFloat } from "../../core/srgb.js";
import { stepsIn } from "../../core/steps/order.js";
import { highPrecision, joinLines, substitute, withUniforms } from "../glsl.js";
import { lookFunction, stepFunctions } from "../lookShader.js";
import { sourceOf } from "../stepSources.js";

/** The GLSL for one stage of a pass: the recipe's steps, how to read the input, and the stage itself. */
export function passShader(recipe: Recipe, stage: string): string {
  const steps = stepsIn(recipe);
  const parts = needs(recipe, "blur") ? recipe.with("blur") : recipe;
  const edgeSource = recipe.has("depth") && withUniforms("noirEdges", edgeLayout, edges);
  const constants = { ...blurConstants, ...edgeConstants, maxHalfFloat };
  const own = substitute(joinLines(primaries, input, edgeSource, stage), constants, parts);
  return joinLines(
    highPrecision,
    stepFunctions(steps, sourceOf),
    lookFunction(steps),
    withUniforms("noirPass", passLayout, withUniforms("noirBlur", blurLayout, own)),
  );
}
