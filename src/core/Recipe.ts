import type { ToneMapping } from "three";
import type { Step } from "./steps/Step.js";

/** The optional code that a shader can include, apart from the steps of the look. */
export type Feature =
  // How the colour in the buffer is stored, and where the result goes.
  | ("linear" | "primaries" | "premultiplied" | "hdr" | "clip" | "toScreen")
  // The kinds of region. `"planar"` stands for boxes and planes.
  | ("region" | "sphere" | "spheres" | "planar" | "mask" | "node")
  // What a handle adds to a material, apart from its look.
  | ("clay" | "opacity" | "fragCoord" | "instances" | "surface")
  // The inputs of a pass.
  | ("nearest" | "views" | "original" | "adaptive" | "blur" | "byteBlur")
  | ("outlines" | "invert" | "logarithmicDepth");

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

  private constructor(readonly parts: readonly Part[]) {
    this.key = parts.map(nameOf).sort().join();
  }

  static of(parts: readonly Part[]): Recipe {
    const recipe = new Recipe([...new Set(parts)]);
    if (!recipesByKey.has(recipe.key)) recipesByKey.set(recipe.key, recipe);
    return recipesByKey.get(recipe.key) as Recipe;
  }

  has(part: Part): boolean {
    return this.parts.includes(part);
  }

  /** Returns the union with one more part, or with another recipe. The result is cached, since each frame asks. */
  with(more: Recipe | Part): Recipe {
    let union = this.unions.get(more);
    if (!union) {
      union = Recipe.of([...this.parts, ...partsOf(more)]);
      this.unions.set(more, union);
    }
    return union;
  }

  without(less: Recipe | Part): Recipe {
    return Recipe.of(this.parts.filter((part) => !partsOf(less).includes(part)));
  }
}

const partsOf = (given: Recipe | Part): readonly Part[] => (given instanceof Recipe ? given.parts : [given]);

export const emptyRecipe = /* @__PURE__ */ Recipe.of([]);
