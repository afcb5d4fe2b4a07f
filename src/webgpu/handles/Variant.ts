import type { Material, Object3D } from "three/webgpu";
import type { DrawState } from "../../core/handles/DrawState.js";
import { hasInstances } from "../../core/handles/InstanceIntensities.js";
import { costlyParts, partsLeftOut, resources, type SpareResources } from "../../core/handles/limits.js";
import { emptyMaterialRecipe, type MaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { followsSurface } from "../../core/handles/surfaceSpace.js";
import { variantNumber } from "../internals/variants.js";
import { type Float, type Sampling, samplingOf } from "../nodes/uniforms.js";
import { NodeSlots } from "./NodeSlots.js";

/** The inputs of a grade's region that affect the generated shader code. */
export interface RegionInputs {
  mask?: Sampling;
  node?: Float;
}

const samplingKey = (map: Sampling | undefined): string => (map ? Object.values(samplingOf(map)).join() : "");

/**
 * Describes the shader that is built for one object and material. It keeps every part that a handle has needed, so that
 * changing a value or disposing of a handle never rebuilds the shader.
 */
export class Variant {
  /** The parts that the shader includes. */
  readonly recipe: MaterialRecipe;
  /** A number that is equal for variants that build the same shader. */
  readonly number: number;
  /** Whether the shader is known to be within the GPU's limits. */
  fits: boolean;
  /** Identifies the region nodes. It is empty if there are none. */
  readonly nodeKey: string;

  private constructor(
    private readonly wanted: MaterialRecipe,
    private readonly leftOut: MaterialRecipe,
    /** The region inputs, by grade. */
    readonly regions: readonly RegionInputs[],
    readonly slots = new NodeSlots(),
  ) {
    this.recipe = wanted.without(leftOut);
    this.nodeKey = regions.flatMap(({ node }, index) => (node ? [index, node.id] : [])).join();
    this.number = variantNumber(
      [this.recipe.key, this.nodeKey, ...regions.map(({ mask }) => samplingKey(mask))].join(),
    );
    this.fits = Object.values(costlyParts(this.recipe)).flat().length === 0;
  }

  static of(object: Object3D, { grades }: DrawState): Variant {
    return new Variant(
      hasInstances(object) ? emptyMaterialRecipe.with("instances") : emptyMaterialRecipe,
      emptyMaterialRecipe,
      grades.map(() => ({})),
    );
  }

  /**
   * Returns this variant if its shader fits the GPU's limits, or else one with fewer parts. A negative `spare` count
   * means too many.
   */
  within(spare: SpareResources, material: Material): Variant {
    const costly = costlyParts(this.recipe);
    const available = { ...spare };
    for (const resource of resources) available[resource] += costly[resource].length;
    const parts = partsLeftOut(this.recipe, available, material);
    this.fits = parts === emptyMaterialRecipe;
    return this.fits ? this : new Variant(this.wanted, this.leftOut.with(parts), this.regions, this.slots);
  }

  /** Returns this variant if it can serve the draw, or else an extended one. */
  with({ recipe, grades }: DrawState): Variant {
    const wanted = this.wanted.with(followsSurface(recipe) ? recipe.with("surface") : recipe);
    let { regions } = this;
    for (const [index, { region }] of grades.entries()) {
      const { mask, node } = regions[index];
      if (region.node && region.node !== node)
        regions = regions.with(index, { mask, node: region.node as Float });
      if (region.mask && samplingKey(region.mask) !== samplingKey(mask))
        regions = regions.with(index, { mask: samplingOf(region.mask), node });
    }
    return wanted === this.wanted && regions === this.regions
      ? this
      : new Variant(wanted, this.leftOut, regions, this.slots);
  }
}
