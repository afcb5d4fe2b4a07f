import type { Material } from "three";
import { labelOf, warnOnce } from "../messages.js";
import { nameOf, type Part, Recipe } from "../Recipe.js";
import { stepsIn } from "../steps/order.js";
import { emptyMaterialRecipe, type MaterialRecipe } from "./MaterialRecipe.js";

/** How many more of each resource a material's shader can use before it passes the GPU's limits. */
export interface SpareResources {
  textures: number;
  varyings: number;
  vertexBuffers: number;
}

const resourceNames: Record<keyof SpareResources, string> = {
  textures: "texture units",
  varyings: "varyings",
  vertexBuffers: "vertex buffers",
};
export const resources = Object.keys(resourceNames) as (keyof SpareResources)[];

/** A part of a recipe, and its grade if it belongs to one. */
type CostlyPart = { part: Part; index?: number };

/** Lists the parts of a recipe that each use one of a resource, most important first. */
export function costlyParts(recipe: MaterialRecipe): Record<keyof SpareResources, CostlyPart[]> {
  const inGrades = (partsOf: (grade: Recipe) => Part[]): CostlyPart[] =>
    recipe.grades.flatMap(({ index, recipe: grade }) => partsOf(grade).map((part) => ({ part, index })));
  const masks = inGrades((grade) => (grade.has("mask") ? ["mask"] : []));
  const steps = inGrades((grade) =>
    stepsIn(grade)
      .filter((step) => step.texture)
      .reverse(),
  );
  const varyings = (["fragCoord", "instances", "surface"] as const).filter((part) => recipe.has(part));
  // On `WebGPURenderer`, dots on a surface read the instance matrices through a buffer of their own.
  const vertexBuffers = recipe.has("surface") && recipe.has("instances") ? (["surface"] as const) : [];
  return {
    textures: [...masks, ...steps],
    varyings: varyings.map((part) => ({ part })),
    vertexBuffers: vertexBuffers.map((part) => ({ part })),
  };
}

/** Returns the parts that do not fit within the GPU's limits, and warns once that the material is drawn without them. */
export function partsLeftOut(
  recipe: MaterialRecipe,
  available: SpareResources,
  material: Material,
): MaterialRecipe {
  const costly = costlyParts(recipe);
  const excessOf = (resource: keyof SpareResources): CostlyPart[] =>
    costly[resource].slice(Math.max(0, available[resource]));
  const parts = resources.flatMap(excessOf);
  const exceeded = resources.find((resource) => excessOf(resource).length > 0);
  if (exceeded) {
    const names = parts.map(({ part }) =>
      part === "fragCoord" ? "regions and other effects that depend on a pixel's position" : nameOf(part),
    );
    warnOnce(
      material,
      `${labelOf(material)} is at this GPU's limit of ${resourceNames[exceeded]}, so its handle leaves out: ${names.join(", ")}.`,
    );
  }
  return parts.reduce(
    (all, { part, index }) =>
      index === undefined ? all.with(part) : all.withGrade(index, Recipe.of([part])),
    emptyMaterialRecipe,
  );
}
