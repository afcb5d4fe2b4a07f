import type { Object3D } from "three";
import type { Formula } from "../formulas/formulas.js";
import { greyOf } from "../formulas/toGrey.js";
import type { HandleRegistry, PassLayer } from "../handles/HandleRegistry.js";
import { newLayerId } from "../handles/layers.js";
import type { ViewState } from "../handles/ViewState.js";
import { Look, recipeOf } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { throwInvalid } from "../messages.js";
import type { Input, Option } from "../options/validators.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { keep } from "../steps/keep.js";

export interface KeepObjectsProperty {
  /** Objects that skip the formula, with their children, and get the rest of the look. It is held by reference. Default `[]`. */
  get keepObjects(): readonly Object3D[];
  set keepObjects(value: Input<readonly Object3D[]>);
}

const none: unknown = Object.freeze([]);

export const keepObjectsOption: Option = {
  default: none,
  validate(value, name) {
    if (!Array.isArray(value)) throwInvalid(name, value, "an array of Object3D");
    const index = value.findIndex((object) => !object?.isObject3D);
    if (index >= 0) throwInvalid(`${name}[${index}]`, value[index], "an Object3D");
    // Each pass gets an empty list of its own, to push to.
    return value === none ? [] : value;
  },
};

const layerSteps = [...formulaSteps, keep];
type Options = NoirProperties & { formula: Formula };

/**
 * The first steps of a pass that keeps objects. They run at the end of each other object's material, as a handle's do,
 * so edges, cut-outs and blending need no mask. The pass then leaves in whatever colour it finds.
 */
export class KeptObjects implements PassLayer {
  readonly id = newLayerId();
  readonly look = new Look();
  readonly region = undefined;
  recipe = emptyRecipe;
  scene: Object3D | undefined;
  toneMapping = 0;
  private options!: Options;
  private keptIds = new Set<number>();
  private viewId = 0;

  get intensity(): number {
    return this.options.intensity;
  }

  get backgroundIntensity(): number {
    return this.intensity;
  }

  get formula(): Formula {
    return this.options.formula;
  }

  /** The options for the pass's own shader. Its formula only finds each pixel's grey, and must leave a grey as it is. */
  static remainderOf(options: Options): Options {
    const keepsGreys = Math.abs(greyOf([0.5, 0.5, 0.5], options.formula) - 0.5) < 1e-3;
    const values = { formula: keepsGreys ? options.formula : "rec601", saturation: 1, keepAmount: 0 };
    return Object.create(options, Object.getOwnPropertyDescriptors(values));
  }

  prepare(options: Options): void {
    this.recipe = this.recipe.with(recipeOf(options, layerSteps));
  }

  /** For a renderer whose materials do not tone map by themselves. */
  setToneMapping(mapping: number, part: Recipe): void {
    this.toneMapping = mapping;
    this.recipe = this.recipe.with(part);
  }

  /** Runs a render of the scene with this layer on. */
  during(
    registry: HandleRegistry,
    scene: Object3D,
    options: Options,
    kept: readonly Object3D[],
    render: () => void,
  ): void {
    const outer = registry.pass;
    this.prepare(options);
    this.options = options;
    this.keptIds = new Set(kept.map((object) => object?.id));
    this.scene = scene;
    this.viewId = 0;
    registry.pass = this;
    try {
      render();
    } finally {
      registry.pass = outer;
      this.scene = undefined;
    }
  }

  keeps(object: Object3D): boolean {
    return this.keptIds.has(object.id) || (object.parent !== null && this.keeps(object.parent));
  }

  update(view: ViewState): void {
    if (this.viewId === 0) this.look.update(this.options, layerSteps, view.frame);
    this.viewId = view.id;
  }
}
