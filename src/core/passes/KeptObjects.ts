import type { Object3D } from "three";
import type { Formula } from "../formulas/formulas.js";
import { greyOf } from "../formulas/toGrey.js";
import { newGradeId } from "../handles/grades.js";
import type { HandleManager } from "../handles/HandleManager.js";
import type { PassGrade } from "../handles/HandleRegistry.js";
import type { ViewState } from "../handles/ViewState.js";
import { Look, recipeOf } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { throwInvalid } from "../messages.js";
import type { Input, Option } from "../options/validators.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { keep } from "../steps/keep.js";

export interface KeepObjectsProperty {
  /**
   * Objects that stay in colour, with their descendants. They skip the formula and get the rest of the look. The array
   * is held by reference. Default `[]`.
   */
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
    // Each pass gets its own empty array, so that users can push to it.
    return value === none ? [] : value;
  },
};

const gradeSteps = [...formulaSteps, keep];
type Options = NoirProperties & { formula: Formula };

/**
 * Implements `keepObjects`. The formula runs at the end of every other object's material, as a handle's does, so edges,
 * cut-outs and blending need no mask. The pass then keeps whatever colour is left in the frame.
 */
export class KeptObjects implements PassGrade {
  readonly id = newGradeId();
  readonly look = new Look();
  readonly region = undefined;
  recipe = emptyRecipe;
  scene: Object3D | undefined;
  /** 1 while objects are kept, and 0 while the grade is only there to be compiled. A fade happens in the pass. */
  intensity = 1;
  private options!: Options;
  private keptIds = new Set<number>();
  private viewId = 0;
  private readonly covered = new WeakMap<Object3D, Recipe>();

  get backgroundIntensity(): number {
    return this.intensity;
  }

  get formula(): Formula {
    return this.options.formula;
  }

  /**
   * Returns the options for the pass's own shader. There the formula only measures each pixel's grey, so it must map a
   * grey to itself.
   */
  static remainderOf(options: Options): Options {
    const keepsGreys = Math.abs(greyOf([0.5, 0.5, 0.5], options.formula) - 0.5) < 1e-3;
    const values = { formula: keepsGreys ? options.formula : "rec601", saturation: 1, keepAmount: 0 };
    return Object.create(options, Object.getOwnPropertyDescriptors(values));
  }

  prepare(options: Options): void {
    this.recipe = this.recipe.with(recipeOf(options, gradeSteps));
  }

  /** Calls `render` with this grade active. */
  during(
    { registry, support }: HandleManager,
    scene: Object3D,
    options: Options,
    kept: readonly Object3D[],
    render: () => void,
  ): void {
    const outer = registry.pass;
    this.prepare(options);
    if (this.covered.get(scene) !== this.recipe) support.coverScene?.(scene);
    this.covered.set(scene, this.recipe);
    this.options = options;
    this.intensity = Number(kept.length > 0 && options.intensity > 0);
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
    if (this.viewId === 0) this.look.update(this.options, gradeSteps, view.frame);
    this.viewId = view.id;
  }
}
