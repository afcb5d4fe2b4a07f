import type { ToneMapping } from "three";
import type { Step } from "./steps/Step.js";

/** The optional code that a shader can include, apart from the steps of the look. */
export type Feature =
  // How the colour in the buffer is stored, and where the result goes.
  | ("linear" | "primaries" | "premultiplied" | "hdr" | "clip" | "toScreen")
  // The kinds of region. `"planar"` stands for boxes and planes.
  | ("region" | "sphere" | "spheres" | "planar" | "mask" | "node")
  // What a handle adds to a material, apart from its look.
  | ("clay" | "fragCoord" | "instances" | "surface")
  // The inputs of a pass.
  | ("views" | "original" | "adaptive" | "blur" | "byteBlur" | "outlines" | "invert" | "logarithmicDepth");

export type Part = Feature | Step | ToneMapping;

export const nameOf = (part: Part): string => (typeof part === "object" ? part.name : `${part}`);

const recipesByKey = /* @__PURE__ */ new Map<string, Recipe>();

/**
 * Lists the parts that a shader includes. Equal recipes are the same object, so they can be compared with `===` and
 * used as cache keys.
 */
export class Recipe {
  /** Identifies the recipe in three's program caches, which take strings. It is never parsed. */
  readonly key: string;
  private readonly unions = new Map<Recipe | Part, Recipe>();
  private readonly asGrade: Recipe[] = [];

  private constructor(
    readonly parts: readonly Part[],
    /** In a material's shader, the parts of each handle that acts on it, nearest first. An unused grade is left out. */
    readonly grades: readonly { index: number; recipe: Recipe }[],
  ) {
    this.key = JSON.stringify([
      parts.map(nameOf).sort(),
      grades.map(({ index, recipe }) => index + recipe.key),
    ]);
  }

  static of(parts: readonly Part[], grades: Recipe["grades"] = []): Recipe {
    const used = grades.filter(({ recipe }) => recipe.parts.length > 0).sort((a, b) => a.index - b.index);
    const recipe = new Recipe([...new Set(parts)], used);
    if (!recipesByKey.has(recipe.key)) recipesByKey.set(recipe.key, recipe);
    return recipesByKey.get(recipe.key) as Recipe;
  }

  has(part: Part): boolean {
    return this.parts.includes(part);
  }

  hasInAnyGrade(part: Part): boolean {
    return this.grades.some(({ recipe }) => recipe.has(part));
  }

  /** Returns the union with one more part, or with another recipe. The result is cached, since each draw asks. */
  with(more: Recipe | Part): Recipe {
    if (more === this) return this;
    let union = this.unions.get(more);
    if (!union) {
      const other = more instanceof Recipe ? more : Recipe.of([more]);
      const indices = new Set([...this.grades, ...other.grades].map(({ index }) => index));
      const grades = [...indices].map((index) => ({
        index,
        recipe: this.grade(index).with(other.grade(index)),
      }));
      union = Recipe.of([...this.parts, ...other.parts], grades);
      this.unions.set(more, union);
    }
    return union;
  }

  without(less: Recipe | Part): Recipe {
    const other = less instanceof Recipe ? less : Recipe.of([less]);
    return Recipe.of(
      this.parts.filter((part) => !other.has(part)),
      this.grades.map(({ index, recipe }) => ({ index, recipe: recipe.without(other.grade(index)) })),
    );
  }

  /** Returns the recipe of a material's shader that has this recipe as its only grade. */
  atGrade(index: number): Recipe {
    this.asGrade[index] ??= Recipe.of([], [{ index, recipe: this }]);
    return this.asGrade[index];
  }

  private grade(wanted: number): Recipe {
    return this.grades.find(({ index }) => index === wanted)?.recipe ?? emptyRecipe;
  }
}

export const emptyRecipe = /* @__PURE__ */ Recipe.of([]);
