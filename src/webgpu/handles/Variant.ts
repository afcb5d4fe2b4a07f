import type { Material, Object3D } from "three/webgpu";
import { type DrawState, hasInstances } from "../../core/handles/DrawState.js";
import { costlyParts, partsLeftOut, type SpareResources } from "../../core/handles/limits.js";
import { followsSurface } from "../../core/handles/surfaceSpace.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import type { RenderObject } from "../internals/gpuLimits.js";
import { variantNumber } from "../internals/variants.js";
import { type Float, type Sampling, samplingOf } from "../nodes/uniforms.js";

/** What a layer's region needs of the shader's code, beyond its kinds. */
export interface RegionInputs {
  mask?: Sampling;
  node?: Float;
}

const samplingKey = (map: Sampling | undefined): string => (map ? Object.values(samplingOf(map)).join() : "");

/**
 * What one object's shader is built for. It keeps what any of its handles has needed, so that no change of a value,
 * and no `dispose`, builds a shader.
 */
export class Variant {
  /** What the shader holds. */
  readonly recipe: Recipe;
  /** Equal for variants that would build the same shader. */
  readonly number: number;
  /** Whether the shader is known to be within the GPU's limits. */
  fits: boolean;
  /** If it has a mask, those that have been drawn with it. They hold the user's texture until they are drawn again. */
  readonly maskUsers: Set<RenderObject> | undefined;

  private constructor(
    private readonly wanted: Recipe,
    private readonly leftOut: Recipe,
    /** By layer. */
    readonly regions: readonly RegionInputs[],
  ) {
    this.recipe = wanted.without(leftOut);
    this.number = variantNumber(
      [this.recipe.key, ...regions.map(({ mask, node }) => [samplingKey(mask), node?.id])].join(),
    );
    this.fits = Object.values(costlyParts(this.recipe)).flat().length === 0;
    this.maskUsers = regions.some(({ mask }) => mask) ? new Set() : undefined;
  }

  static of(object: Object3D, { layers }: DrawState): Variant {
    return new Variant(
      hasInstances(object) ? emptyRecipe.with("instances") : emptyRecipe,
      emptyRecipe,
      layers.map(() => ({})),
    );
  }

  /** This variant, if its shader leaves `spare` room of 0 or more, or else one with fewer parts. */
  within(spare: SpareResources, material: Material): Variant {
    const { textures, varyings } = costlyParts(this.recipe);
    const available = {
      textures: spare.textures + textures.length,
      varyings: spare.varyings + varyings.length,
    };
    const parts = partsLeftOut(this.recipe, available, material);
    this.fits = parts === emptyRecipe;
    return this.fits ? this : new Variant(this.wanted, this.leftOut.with(parts), this.regions);
  }

  /** This variant, if it serves the draw, or else one that serves both. */
  with({ recipe, layers }: DrawState): Variant {
    const wanted = this.wanted.with(followsSurface(recipe) ? recipe.with("surface") : recipe);
    let { regions } = this;
    for (const [index, { region }] of layers.entries()) {
      const { mask, node } = regions[index];
      if (region.node && region.node !== node)
        regions = regions.with(index, { mask, node: region.node as Float });
      if (region.mask && samplingKey(region.mask) !== samplingKey(mask))
        regions = regions.with(index, { mask: samplingOf(region.mask), node });
    }
    return wanted === this.wanted && regions === this.regions
      ? this
      : new Variant(wanted, this.leftOut, regions);
  }
}
