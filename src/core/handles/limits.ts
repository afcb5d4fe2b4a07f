import type { Material } from "three";
import { labelOf, warnOnce } from "../messages.js";
import { nameOf, type Part, Recipe } from "../Recipe.js";
import { stepsIn } from "../steps/order.js";
import { emptyMaterialRecipe, type MaterialRecipe } from "./MaterialRecipe.js";

/** How many more texture units and varyings a material's shader can use before it passes the GPU's limits. */
export interface SpareResources {
  textures: number;
  varyings: number;
}

/** A part of a recipe, and its grade if it belongs to one. */
type CostlyPart = { part: Part; index?: number };

/** Lists the parts of a recipe that each use one texture unit or one varying, most important first. */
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
  return { textures: [...masks, ...steps], varyings: varyings.map((part) => ({ part })) };
}

/** Returns the parts that do not fit within the GPU's limits, and warns once that the material is drawn without them. */
export function partsLeftOut(
  recipe: MaterialRecipe,
  available: SpareResources,
  material: Material,
): MaterialRecipe {
  const { textures, varyings } = costlyParts(recipe);
  const parts = [
    ...textures.slice(Math.max(0, available.textures)),
    ...varyings.slice(Math.max(0, available.varyings)),
  ];
  if (parts.length > 0) {
    const limit = textures.length > available.textures ? "texture units" : "varyings";
    const names = parts.map(({ part }) =>
      part === "fragCoord" ? "regions and other effects that depend on a pixel's position" : nameOf(part),
    );
    warnOnce(
      material,
      `${labelOf(material)} is at this GPU's limit of ${limit}, so its handle leaves out: ${names.join(", ")}.`,
    );
  }
  return parts.reduce(
    (all, { part, index }) =>
      index === undefined ? all.with(part) : all.withGrade(index, Recipe.of([part])),
    emptyMaterialRecipe,
  );
}
