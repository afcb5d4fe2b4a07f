const recipesByKey = /* @__PURE__ */ new Map<string, Recipe>();

/**
 * The names of the parts that a shader holds: its steps, its kinds of region, and so on. Equal sets are one object,
 * so a recipe is compared by identity, and a shader is cached by it.
 */
export class Recipe {
  readonly key: string;
  private readonly unions = new Map<Recipe | string, Recipe>();

  private constructor(readonly names: readonly string[]) {
    this.key = names.join();
  }

  static of(...names: string[]): Recipe {
    const recipe = new Recipe([...new Set(names)].sort());
    if (!recipesByKey.has(recipe.key)) recipesByKey.set(recipe.key, recipe);
    return recipesByKey.get(recipe.key) as Recipe;
  }

  has(name: string): boolean {
    return this.names.includes(name);
  }

  /** This recipe and one more part, or all of another's. After the first time it costs one look-up. */
  with(more: Recipe | string): Recipe {
    if (more === this) return this;
    let union = this.unions.get(more);
    if (!union) {
      union = Recipe.of(...this.names, ...(typeof more === "string" ? [more] : more.names));
      this.unions.set(more, union);
    }
    return union;
  }

  without(...names: string[]): Recipe {
    return Recipe.of(...this.names.filter((name) => !names.includes(name)));
  }
}

export const emptyRecipe = /* @__PURE__ */ Recipe.of();
