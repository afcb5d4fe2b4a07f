import type { Material, NodeBuilder, Renderer } from "three/webgpu";
import type { Recipe } from "../../core/Recipe.js";
import { trackPipeline } from "../internals/pipelines.js";
import type { VariantSource } from "../internals/variants.js";
import { addVariants, variantNumber } from "../internals/variants.js";

interface RecipeSource {
  recipeOn(renderer: Renderer): Recipe;
}

/**
 * For each renderer and material: the recipe sources in the material's graph, each with the recipe of its first build.
 */
const followed = new WeakMap<Renderer, WeakMap<Material, Map<RecipeSource, Recipe>>>();

function materialsOf(renderer: Renderer): WeakMap<Material, Map<RecipeSource, Recipe>> {
  const known = followed.get(renderer);
  if (known) return known;
  const materials = new WeakMap<Material, Map<RecipeSource, Recipe>>();
  followed.set(renderer, materials);
  const variantOf: VariantSource["variantOf"] = (_object, material) => {
    const sources = materials.get(material);
    if (!sources) return undefined;
    // The first build happened before the source was known, so it is stored as variant 0.
    const changes = [...sources].map(([source, first]) =>
      source.recipeOn(renderer) === first ? "" : source.recipeOn(renderer).key,
    );
    return { slot: changes.some(Boolean) ? variantNumber(changes.join("|")) : 0, version: 0 };
  };
  addVariants(renderer, { variantOf });
  return materials;
}

/**
 * Returns the recipe to build, and makes three build another variant of the material whenever the source's recipe
 * changes.
 */
export function followRecipe({ renderer, material }: NodeBuilder, source: RecipeSource): Recipe {
  trackPipeline(renderer, material);
  const materials = materialsOf(renderer);
  const sources = materials.get(material) ?? new Map<RecipeSource, Recipe>();
  const recipe = source.recipeOn(renderer);
  if (!sources.has(source)) materials.set(material, sources.set(source, recipe));
  return recipe;
}
