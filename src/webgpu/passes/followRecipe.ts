import type { Material, NodeBuilder, Object3D, Renderer } from "three/webgpu";
import type { Recipe } from "../../core/Recipe.js";
import { trackPipeline } from "../internals/pipelines.js";
import { addVariants, variantNumber } from "../internals/variants.js";

interface RecipeSource {
  recipeOn(renderer: Renderer): Recipe;
}

/** For each renderer's materials: the sources in its graph, each with the recipe that it was first built for. */
const followed = new WeakMap<Renderer, WeakMap<Material, Map<RecipeSource, Recipe>>>();

function materialsOf(renderer: Renderer): WeakMap<Material, Map<RecipeSource, Recipe>> {
  const known = followed.get(renderer);
  if (known) return known;
  const materials = new WeakMap<Material, Map<RecipeSource, Recipe>>();
  followed.set(renderer, materials);
  const variantOf = (_object: Object3D, material: Material): number => {
    const sources = materials.get(material);
    if (!sources) return 0;
    // The first build was made before anything was followed, and so as three's own variant.
    const changes = [...sources].map(([source, first]) =>
      source.recipeOn(renderer) === first ? "" : source.recipeOn(renderer).key,
    );
    return changes.some(Boolean) ? variantNumber(changes.join("|")) : 0;
  };
  addVariants(renderer, { variantOf });
  return materials;
}

/** Gives the recipe to build for, and has the material built again for each other recipe that the source comes to. */
export function followRecipe({ renderer, material }: NodeBuilder, source: RecipeSource): Recipe {
  trackPipeline(renderer, material);
  const materials = materialsOf(renderer);
  const sources = materials.get(material) ?? new Map<RecipeSource, Recipe>();
  const recipe = source.recipeOn(renderer);
  if (!sources.has(source)) materials.set(material, sources.set(source, recipe));
  return recipe;
}
