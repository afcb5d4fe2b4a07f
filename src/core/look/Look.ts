import { emptyRecipe, type Recipe } from "../Recipe.js";
import type { Step, TextureSource } from "../steps/Step.js";
import type { Frame } from "./Frame.js";

type Options = Parameters<Step["isUsed"]>[0];

/** Returns the recipe of those `steps` that the options use. */
export function recipeOf(options: Options, steps: readonly Step[]): Recipe {
  let recipe = emptyRecipe;
  for (const step of steps) if (step.isUsed(options)) recipe = recipe.with(step);
  return recipe;
}

/** The steps that a handle or a pass uses now, and their uniforms. */
export class Look {
  recipe = emptyRecipe;
  private readonly values = new Map<Step, Float32Array>();
  private readonly textures = new Map<Step, TextureSource>();

  /** Recomputes the recipe and the uniforms, considering only the given steps. */
  update(options: Options, steps: readonly Step[], frame: Frame): void {
    this.recipe = recipeOf(options, steps);
    for (const step of steps) {
      if (this.recipe.has(step)) {
        this.values.set(step, step.layout.pack(step.uniforms(options, frame), this.values.get(step)));
        if (step.texture) this.textures.set(step, step.texture(options));
      } else {
        this.values.delete(step);
        this.textures.delete(step);
      }
    }
  }

  textureOf(step: Step): TextureSource | undefined {
    return this.textures.get(step);
  }

  uniformsOf(step: Step): Float32Array {
    return this.values.get(step) ?? step.layout.defaults;
  }
}
