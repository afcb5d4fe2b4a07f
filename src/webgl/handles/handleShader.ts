import fragmentStage from "../../../shaders/handle.frag?raw";
import vertexStage from "../../../shaders/handle.vert?raw";
import primaries from "../../../shaders/primaries.glsl?raw";
import region from "../../../shaders/region.glsl?raw";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import { viewLayout } from "../../core/handles/View.js";
import type { Recipe } from "../../core/Recipe.js";
import { farAway, regionLayout } from "../../core/regions/PackedRegion.js";
import { maxShapes } from "../../core/regions/region.js";
import { stepsIn } from "../../core/steps/order.js";
import { fill, lines, withUniforms } from "../glsl.js";
import type { Program } from "../internals/programs.js";
import { lookFunction, stepFunctions } from "../lookShader.js";
import { sourceOf } from "../stepSources.js";

/** What goes before a material's fragment shader. */
export function fragmentLibrary(recipe: Recipe, program: Program): string {
  const { isOldGLSL, isEncoded, isPremultiplied, showsInnerRender } = program;
  const steps = stepsIn(recipe);
  const source = lines(
    stepFunctions(steps, sourceOf),
    lookFunction(steps),
    recipe.has("region") && withUniforms("noirRegion", regionLayout, region),
    primaries,
    fragmentStage,
  );
  // What three gives the program a variant for is a constant, which costs nothing.
  const figures = {
    in: isOldGLSL ? "varying" : "in",
    texture: isOldGLSL ? "texture2D" : "texture",
    isLinear: isEncoded ? "false" : "(noirView.isLinear > 0.0)",
    maxValue: isEncoded && !recipe.has("hdr") ? 1 : "noirView.maxValue",
    isPremultiplied: `${isPremultiplied ?? "(noirDraw.w > 0.0)"}`,
    showsInnerRender,
    maxShapes: `${maxShapes}`,
    farAway,
  };
  return withUniforms("noirView", viewLayout, fill(source, figures, recipe));
}

/** What goes before its vertex shader, if it draws instances. */
export const vertexLibrary = (): string => fill(vertexStage, { instanceRow });
