import grade from "../../../shaders/grade.glsl?raw";
import fragmentStage from "../../../shaders/handle.frag?raw";
import vertexStage from "../../../shaders/handle.vert?raw";
import primaries from "../../../shaders/primaries.glsl?raw";
import region from "../../../shaders/region.glsl?raw";
import { fadeLayout } from "../../core/ghosts/fades.js";
import { drawLayout, gradeLayout } from "../../core/handles/DrawState.js";
import { passGrade } from "../../core/handles/grades.js";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import type { MaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { surfaceLayout } from "../../core/handles/surfaceSpace.js";
import { viewLayout } from "../../core/handles/ViewState.js";
import { emptyRecipe } from "../../core/Recipe.js";
import { farAway, regionLayout } from "../../core/regions/PackedRegion.js";
import { maxShapes } from "../../core/regions/region.js";
import { stepsIn } from "../../core/steps/order.js";
import { joinLines, substitute, withUniforms } from "../glsl.js";
import type { Program } from "../internals/programs.js";
import { lookFunction } from "../lookShader.js";
import { functionsOf } from "../stepSources.js";

/** Appends a grade's index to the names that exist once per grade. */
export const ofGrade = (source: string, index: number): string =>
  source.replace(/\bnoir(?:Grade\w*|Region\w*|Look|\w+Values|\w+Texture)\b/g, (name) => name + index);

/** Returns the GLSL that is inserted before a material's fragment shader. */
export function fragmentLibrary(recipe: MaterialRecipe, program: Program): string {
  const { isOldGLSL, isEncoded, isPremultiplied, showsInnerRender } = program;
  const grades = recipe.grades;
  const indices = grades.map(({ index }) => index);
  const handlesInwards = indices.filter((index) => index !== passGrade).reverse();
  const over = (index: number): string => `color = noirGradeOver${index}(color, pixel)`;
  const constants = {
    texture: isOldGLSL ? "texture2D" : "texture",
    // Settings for which three compiles separate programs are constants, which cost nothing at run time.
    isLinear: isEncoded ? "false" : "(noirView.isLinear > 0.0)",
    maxValue: isEncoded && !recipe.has("hdr") ? 1 : "noirView.maxValue",
    isPremultiplied: `${isPremultiplied ?? "(noirDraw.isPremultiplied > 0.0)"}`,
    showsInnerRender,
    maxShapes: `${maxShapes}`,
    farAway,
    fades: recipe.hasInAnyGrade("opacity"),
    fadeVaries: recipe.has("instances") || recipe.hasInAnyGrade("region"),
    isAlone: grades.length === 1,
    gradesBefore: indices.map((index) => `noirGradeBefore${index}()`).join("; "),
    gradesSurface: handlesInwards
      .map((index) => `surface = mix(surface, noirGradeSurface${index}, noirGradeCoverage${index})`)
      .join("; "),
    gradesWeight: indices.map((index) => `noirGradeWeight${index}`).join(" + "),
    gradesOver: [
      ...handlesInwards.map(over),
      ...(indices.includes(passGrade) ? ["pixel.color = color", over(passGrade)] : []),
    ].join("; "),
  };

  const gradeSources = grades.map(({ index, recipe: own }) => {
    const parts = (recipe.has("fragCoord") ? own : own.without("region")).with(recipe.shared);
    const source = joinLines(
      lookFunction(stepsIn(own)),
      parts.has("region") && withUniforms("noirRegion", regionLayout, region),
      withUniforms("noirGrade", gradeLayout, grade),
    );
    return ofGrade(substitute(source, constants, parts), index);
  });
  const allSteps = stepsIn(grades.reduce((all, each) => all.with(each.recipe), emptyRecipe));
  const source = joinLines(
    functionsOf(allSteps),
    recipe.has("instances") && "in float noirInstanceIntensity;",
    ...gradeSources,
    withSurfaceSpace(substitute(joinLines(primaries, fragmentStage), constants, recipe.shared), recipe),
  );
  return withUniforms(
    "noirView",
    viewLayout,
    withUniforms(
      "noirDraw",
      drawLayout,
      constants.fades ? withUniforms("noirFade", fadeLayout, source) : source,
    ),
  );
}

const withSurfaceSpace = (source: string, recipe: MaterialRecipe): string =>
  recipe.has("surface") ? withUniforms("noirSurfaceSpace", surfaceLayout, source) : source;

/**
 * Returns the GLSL that is inserted before a material's vertex shader, and the statements that run after its `main`.
 */
export function vertexParts(
  recipe: MaterialRecipe,
  { instance, instanceMatrix }: Program,
): [library: string, after: string] {
  const after = joinLines(
    recipe.has("instances") && `noirPassInstance(${instance});`,
    recipe.has("surface") && `noirPassSurface(${instanceMatrix});`,
  );
  const library = withUniforms(
    "noirDraw",
    drawLayout,
    substitute(vertexStage, { instanceRow }, recipe.shared),
  );
  return [withSurfaceSpace(library, recipe), after];
}
