import type { Part } from "../Recipe.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";

/** The parts that one handle, or `keepObjects`, needs in a material's shader. */
export interface GradeRecipe {
  index: number;
  recipe: Recipe;
}

const recipesByKey = /* @__PURE__ */ new Map<string, MaterialRecipe>();

/**
 * Lists what handles add to a material's shader: a recipe for each grade, and one for the parts that they share. Equal
 * material recipes are the same object.
 */
export class MaterialRecipe {
  /** Identifies the recipe in three's program caches, which take strings. It is never parsed. */
  readonly key: string;
  private readonly unions = new Map<MaterialRecipe | Recipe | Part, MaterialRecipe>();
  private readonly unionsByGrade: Map<Recipe, MaterialRecipe>[] = [];

  private constructor(
    readonly shared: Recipe,
    /** The grades, nearest first. An unused grade is left out. */
    readonly grades: readonly GradeRecipe[],
  ) {
    this.key = [shared.key, ...grades.map(({ index, recipe }) => `${index}:${recipe.key}`)].join("|");
  }

  static of(shared: Recipe, grades: readonly GradeRecipe[] = []): MaterialRecipe {
    const used = grades.filter(({ recipe }) => recipe !== emptyRecipe).sort((a, b) => a.index - b.index);
    const recipe = new MaterialRecipe(shared, used);
    if (!recipesByKey.has(recipe.key)) recipesByKey.set(recipe.key, recipe);
    return recipesByKey.get(recipe.key) as MaterialRecipe;
  }

  has(part: Part): boolean {
    return this.shared.has(part);
  }

  hasInAnyGrade(part: Part): boolean {
    return this.grades.some(({ recipe }) => recipe.has(part));
  }

  /** Returns the union with another material recipe, or with more shared parts. It is cached, since each draw asks. */
  with(more: MaterialRecipe | Recipe | Part): MaterialRecipe {
    if (more === this) return this;
    let union = this.unions.get(more);
    if (!union) {
      union =
        more instanceof MaterialRecipe
          ? more.grades.reduce(
              (all, { index, recipe }) => all.withGrade(index, recipe),
              this.with(more.shared),
            )
          : MaterialRecipe.of(this.shared.with(more), this.grades);
      this.unions.set(more, union);
    }
    return union;
  }

  /** Returns the union with more parts in one grade. It is cached, since each draw asks. */
  withGrade(index: number, more: Recipe): MaterialRecipe {
    this.unionsByGrade[index] ??= new Map();
    let union = this.unionsByGrade[index].get(more);
    if (!union) {
      const others = this.grades.filter((grade) => grade.index !== index);
      union = MaterialRecipe.of(this.shared, [...others, { index, recipe: this.gradeAt(index).with(more) }]);
      this.unionsByGrade[index].set(more, union);
    }
    return union;
  }

  without(less: MaterialRecipe): MaterialRecipe {
    return MaterialRecipe.of(
      this.shared.without(less.shared),
      this.grades.map(({ index, recipe }) => ({ index, recipe: recipe.without(less.gradeAt(index)) })),
    );
  }

  private gradeAt(wanted: number): Recipe {
    return this.grades.find(({ index }) => index === wanted)?.recipe ?? emptyRecipe;
  }
}

export const emptyMaterialRecipe = /* @__PURE__ */ MaterialRecipe.of(emptyRecipe);
