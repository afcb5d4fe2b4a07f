import fragmentStage from "../../../shaders/handle.frag?raw";
import vertexStage from "../../../shaders/handle.vert?raw";
import layer from "../../../shaders/layer.glsl?raw";
import primaries from "../../../shaders/primaries.glsl?raw";
import region from "../../../shaders/region.glsl?raw";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import { passLayer } from "../../core/handles/layers.js";
import { surfaceLayout } from "../../core/handles/surfaceSpace.js";
import { viewLayout } from "../../core/handles/ViewState.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { farAway, regionLayout } from "../../core/regions/PackedRegion.js";
import { maxShapes } from "../../core/regions/region.js";
import { stepsIn } from "../../core/steps/order.js";
import { joinLines, substitute, withUniforms } from "../glsl.js";
import type { Program } from "../internals/programs.js";
import { lookFunction } from "../lookShader.js";
import { functionsOf } from "../stepSources.js";

/** Appends a layer's index to the names that exist once per layer. */
export const ofLayer = (source: string, index: number): string =>
  source.replace(/\bnoir(?:Layer\w*|Region\w*|Look|\w+Values|\w+Texture)\b/g, (name) => name + index);

/** Returns the GLSL that is inserted before a material's fragment shader. */
export function fragmentLibrary(recipe: Recipe, program: Program): string {
  const { isOldGLSL, isEncoded, isPremultiplied, showsInnerRender } = program;
  const layers = recipe.layers;
  const indices = layers.map(({ index }) => index);
  const handlesInwards = indices.filter((index) => index !== passLayer).reverse();
  const over = (index: number): string => `color = noirLayerOver${index}(color, pixel)`;
  const constants = {
    texture: isOldGLSL ? "texture2D" : "texture",
    // Settings for which three compiles separate programs are constants, which cost nothing at run time.
    isLinear: isEncoded ? "false" : "(noirView.isLinear > 0.0)",
    maxValue: isEncoded && !recipe.has("hdr") ? 1 : "noirView.maxValue",
    isPremultiplied: `${isPremultiplied ?? "(noirDraw.w > 0.0)"}`,
    showsInnerRender,
    maxShapes: `${maxShapes}`,
    farAway,
    isAlone: layers.length === 1,
    layersBefore: indices.map((index) => `noirLayerBefore${index}()`).join("; "),
    layersClay: handlesInwards
      .map((index) => `noirClay = mix(noirClay, noirLayerClay${index}, noirLayerCoverage${index})`)
      .join("; "),
    layersWeight: indices.map((index) => `noirLayerWeight${index}`).join(" + "),
    layersOver: [
      ...handlesInwards.map(over),
      ...(indices.includes(passLayer) ? ["pixel.color = color", over(passLayer)] : []),
    ].join("; "),
  };

  const layerSources = layers.map(({ index, recipe: own }) => {
    const parts = recipe.has("fragCoord") ? own.with(recipe) : own.without("region").with(recipe);
    const source = joinLines(
      lookFunction(stepsIn(own)),
      parts.has("region") && withUniforms("noirRegion", regionLayout, region),
      layer,
    );
    return ofLayer(substitute(source, constants, parts), index);
  });
  const allSteps = stepsIn(layers.reduce((all, each) => all.with(each.recipe), emptyRecipe));
  const source = joinLines(
    functionsOf(allSteps),
    recipe.has("instances") && "in float noirInstanceIntensity;",
    ...layerSources,
    withSurfaceSpace(substitute(joinLines(primaries, fragmentStage), constants, recipe), recipe),
  );
  return withUniforms("noirView", viewLayout, source);
}

const withSurfaceSpace = (source: string, recipe: Recipe): string =>
  recipe.has("surface") ? withUniforms("noirSurfaceSpace", surfaceLayout, source) : source;

/**
 * Returns the GLSL that is inserted before a material's vertex shader, and the statements that run after its `main`.
 */
export function vertexParts(
  recipe: Recipe,
  { instance, instanceMatrix }: Program,
): [library: string, after: string] {
  const after = joinLines(
    recipe.has("instances") && `noirPassInstance(${instance});`,
    recipe.has("surface") && `noirPassSurface(${instanceMatrix});`,
  );
  return [withSurfaceSpace(substitute(vertexStage, { instanceRow }, recipe), recipe), after];
}
