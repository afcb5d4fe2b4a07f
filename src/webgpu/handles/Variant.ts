import type { BatchedMesh, InstancedMesh, Material, Object3D, Texture } from "three/webgpu";
import type { HandleState } from "../../core/handles/HandleState.js";
import { costlyParts, partsLeftOut, type Room } from "../../core/handles/limits.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { isNode } from "../../core/regions/region.js";
import type { RenderObject } from "../internals/room.js";
import { variantNumber } from "../internals/variants.js";
import { type Float, type Sampling, samplingOf } from "../nodes/uniforms.js";

const samplingKey = (map: Texture | Sampling | undefined): string =>
  map ? Object.values(samplingOf(map)).join() : "";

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
  /** Those that have been drawn with its mask, and hold the user's texture until they are drawn again. */
  readonly maskHolders = new Set<RenderObject>();

  private constructor(
    private readonly wanted: Recipe,
    private readonly leftOut: readonly string[],
    readonly mask?: Sampling,
    readonly regionNode?: Float,
  ) {
    this.recipe = wanted.without(...leftOut);
    this.number = variantNumber([this.recipe.key, samplingKey(mask), regionNode?.id].join());
    this.fits = Object.values(costlyParts(this.recipe)).flat().length === 0;
  }

  static of(object: Object3D): Variant {
    const hasInstances = (object as InstancedMesh).isInstancedMesh || (object as BatchedMesh).isBatchedMesh;
    return new Variant(hasInstances ? emptyRecipe.with("instances") : emptyRecipe, []);
  }

  /** This variant, if its shader leaves `spare` room of 0 or more, or else one with fewer parts. */
  within(spare: Room, material: Material): Variant {
    const { textures, varyings } = costlyParts(this.recipe);
    const room = { textures: spare.textures + textures.length, varyings: spare.varyings + varyings.length };
    const parts = partsLeftOut(this.recipe, room, material);
    this.fits = parts.length === 0;
    return this.fits
      ? this
      : new Variant(this.wanted, [...this.leftOut, ...parts], this.mask, this.regionNode);
  }

  /** This variant, if it serves the handle, or else one that serves both. */
  with({ recipe: wanted, region, options }: HandleState): Variant {
    const recipe = this.wanted.with(wanted);
    const mask =
      region?.mask && samplingKey(region.mask) !== samplingKey(this.mask)
        ? samplingOf(region.mask)
        : this.mask;
    const regionNode = region && isNode(options.region) ? (options.region as Float) : this.regionNode;
    const serves = recipe === this.wanted && mask === this.mask && regionNode === this.regionNode;
    return serves ? this : new Variant(recipe, this.leftOut, mask, regionNode);
  }
}
