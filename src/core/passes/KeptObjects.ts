import type { Object3D } from "three";
import type { Formula } from "../formulas/formulas.js";
import { greyOf } from "../formulas/toGrey.js";
import { newGradeId } from "../handles/grades.js";
import type { HandleManager } from "../handles/HandleManager.js";
import type { PassGrade } from "../handles/HandleRegistry.js";
import type { ViewState } from "../handles/ViewState.js";
import { Look } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { ObjectSet } from "../ObjectSet.js";
import type { Input } from "../options/validators.js";
import { withOverrides } from "../overrides.js";
import { emptyRecipe, Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { keep, keepHue } from "../steps/keep.js";
import type { PassFrame, PassPart, ResolvedLook } from "./PassPart.js";

export interface KeepObjectsProperty {
  /**
   * Objects that stay in colour, with their descendants. They skip the formula and get the rest of the look. The array
   * is held by reference. Default `[]`.
   */
  get keepObjects(): readonly Object3D[];
  set keepObjects(value: Input<readonly Object3D[]>);
}

const gradeSteps = [...formulaSteps, keep];
type Options = NoirProperties & KeepObjectsProperty;

/**
 * Implements `keepObjects`. The formula runs at the end of every other object's material, as a handle's does, so edges,
 * cut-outs and blending need no mask. The pass then keeps whatever colour is left in the frame.
 */
export class KeptObjects implements PassGrade, PassPart<unknown> {
  readonly id = newGradeId();
  readonly look = new Look();
  readonly region = undefined;
  recipe = emptyRecipe;
  scene: Object3D | undefined;
  /** 1 while objects are kept, and 0 while the grade is only there to be compiled. A fade happens in the pass. */
  intensity = 1;
  private kept = new ObjectSet([]);
  private viewId = 0;
  private readonly covered = new WeakMap<Object3D, Recipe>();

  constructor(
    private readonly handles: HandleManager,
    private readonly pass: { options: Options; currentLook: ResolvedLook },
  ) {}

  get backgroundIntensity(): number {
    return this.intensity;
  }

  get formula(): Formula {
    return this.pass.currentLook.formula;
  }

  /**
   * Whether the scene must also be rendered unconverted. The materials apply the formula, so one frame cannot supply both
   * ends of a fade.
   */
  get isFading(): boolean {
    const { keepObjects, intensity } = this.pass.options;
    return keepObjects.length > 0 && intensity > 0 && intensity < 1;
  }

  recipeOf(look: NoirProperties & Partial<KeepObjectsProperty>): Recipe {
    return look.keepObjects?.length ? emptyRecipe.with(keep).with(keepHue).with("original") : emptyRecipe;
  }

  /** In the pass's own shader the formula only measures each pixel's grey, so it must map a grey to itself. */
  update(frame: PassFrame<unknown>): void {
    if (this.pass.options.keepObjects.length === 0) return;
    const { formula, saturation } = frame.look;
    const keepsGreys = Math.abs(greyOf([0.5, 0.5, 0.5], formula) - 0.5) < 1e-3;
    const values = {
      formula: keepsGreys ? formula : "rec601",
      saturation: 1,
      keepAmount: 0,
      keptChroma: saturation,
    };
    frame.look = Object.create(frame.look, Object.getOwnPropertyDescriptors(values));
  }

  dispose(): void {
    this.kept = new ObjectSet([]);
  }

  /** Calls `render`, in which the objects that are not kept get the formula. `passRecipe` is that of the pass's shader. */
  renderScene(renderer: object, scene: Object3D, passRecipe: Recipe, render: () => void): void {
    if (!passRecipe.has("original")) {
      render();
      return;
    }
    const { registry, support } = this.handles;
    const { keepObjects, intensity } = this.pass.options;
    support.adapter.attach(renderer);
    this.recipe = this.recipe.with(Recipe.of(gradeSteps.filter((step) => passRecipe.has(step))));
    if (this.covered.get(scene) !== this.recipe) support.coverScene?.(scene);
    this.covered.set(scene, this.recipe);
    this.intensity = Number(keepObjects.length > 0 && intensity > 0);
    this.kept = new ObjectSet(keepObjects);
    this.viewId = 0;
    withOverrides((override) => {
      override<KeptObjects>(this, { scene });
      override(registry, { pass: this });
      render();
    });
  }

  keeps(object: Object3D): boolean {
    return this.kept.has(object);
  }

  updateFor(view: ViewState): void {
    if (this.viewId === 0) this.look.update(this.pass.currentLook, gradeSteps, view.frame);
    this.viewId = view.id;
  }
}
