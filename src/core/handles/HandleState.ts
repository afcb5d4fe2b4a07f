import type { Object3D } from "three";
import type { Formula } from "../formulas/formulas.js";
import { Look, recipeOf } from "../look/Look.js";
import { TextureUser } from "../look/StepTextures.js";
import { warnOnce } from "../messages.js";
import { copyOptions } from "../options/withOptions.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { PackedRegion } from "../regions/PackedRegion.js";
import { regionKindsOf } from "../regions/region.js";
import { formulaSteps } from "../steps/formula.js";
import { goesBeyondFormula, steps, stepsIn } from "../steps/order.js";
import type { Step } from "../steps/Step.js";
import { type Grade, newGradeId } from "./grades.js";
import type { GreyscaleHandle, HandleBackend, HandleClass, HandleProperties, HandleRoot } from "./Handle.js";
import { InstanceIntensities } from "./InstanceIntensities.js";
import type { ViewState } from "./ViewState.js";

export interface HandleOwner {
  /** Called when the handle's recipe has grown, so that its materials need new shaders. */
  onShaderChange(handle: HandleState): void;
  onRegionSpace(handle: HandleState): void;
  onDispose(handle: HandleState): void;
}

const handleSteps = steps.filter((step) => !step.needs);
const passSteps = steps.filter((step) => step.needs);

/** Returns the parts that a handle needs apart from the steps of its look. */
const featuresOf = ({ region, clay, opacity }: HandleProperties): Recipe =>
  regionKindsOf(region)
    .with(clay > 0 ? "clay" : emptyRecipe)
    .with(opacity < 1 ? "opacity" : emptyRecipe);

/** The internal state of a handle, in the form that the renderers read for each draw. */
export class HandleState implements HandleBackend, Grade {
  readonly id = newGradeId();
  readonly options: GreyscaleHandle;
  readonly look = new Look();
  /** Every part that the handle has needed so far. The recipe never shrinks, since materials are slow to compile. */
  recipe = emptyRecipe;
  /** Whether the recipe includes a region. Outside it the ancestors' handles act, so they join the same shader. */
  canOverlap = false;
  intensity = 1;
  formula: Formula = "rec601";
  clay = 0;
  opacity = 1;
  /** Whether the recipe has no region, clay or opacity, and no step beyond the formula. */
  isFormulaOnly = true;
  /** The packed form of the `region` option, unless that is `null`. */
  region: PackedRegion | undefined;
  instances: InstanceIntensities | undefined;
  /** Whether an option has changed since the uniforms were last computed. */
  isDirty = true;
  /** The view for which the uniforms were last computed, if they depend on it. A formula's do not. */
  private viewId: number | undefined;
  private readonly textureUser = new TextureUser();

  constructor(
    readonly root: HandleRoot,
    private readonly owner: HandleOwner,
    Handle: HandleClass,
  ) {
    this.options = new Handle(this);
    this.recipe = recipeOf(this.options, formulaSteps);
  }

  get backgroundIntensity(): number {
    return this.region && !this.options.regionInvert ? 0 : this.intensity;
  }

  /** How see-through the handle makes its region, from 0 for solid to 1 for invisible. */
  get fade(): number {
    return (1 - this.opacity) * this.intensity;
  }

  /** Whether the options use any step beyond the formula. */
  get hasLook(): boolean {
    return goesBeyondFormula(recipeOf(this.options, stepsIn(this.recipe)));
  }

  /** Computes the uniforms if an option has changed, or if they depend on the view and this is a new one. */
  updateFor(view: ViewState): void {
    if (!this.isDirty && (this.viewId ?? view.id) === view.id) return;
    this.isDirty = false;
    this.look.update(this.options, stepsIn(this.recipe), view.frame);
    const hasLook = goesBeyondFormula(this.look.recipe);
    this.viewId = hasLook || this.region ? view.id : undefined;
    if (hasLook) this.textureUser.hold(view.textures);
    if (!this.region) return;
    this.region.update(this.options, view);
    this.require(regionKindsOf(this.options.region));
  }

  /**
   * Returns the per-instance intensities for an object. They apply only to the handle's root, not to its descendants.
   */
  instancesOf(object: Object3D): InstanceIntensities | undefined {
    return this.instances && object.uuid === this.root.uuid ? this.instances : undefined;
  }

  ensureInstances(): InstanceIntensities {
    this.instances ??= new InstanceIntensities(this.root as Object3D);
    return this.instances;
  }

  onOptionsChange(names: string[]): void {
    const { options } = this;
    this.intensity = options.intensity;
    if (names.length === 1 && names[0] === "intensity") return;
    this.isDirty = true;
    this.formula = options.formula;
    this.clay = options.clay;
    this.opacity = options.opacity;
    this.region = options.region ? (this.region ?? new PackedRegion()) : undefined;

    if (names.includes("regionSpace") && options.regionSpace) this.owner.onRegionSpace(this);
    // The recipe only grows, so the steps whose options are unchanged need no second look.
    const isAffected = (step: Step): boolean =>
      formulaSteps.includes(step) || names.some((name) => name in step.options);
    this.require(recipeOf(options, handleSteps.filter(isAffected)).with(featuresOf(options)));
    if (passSteps.filter(isAffected).some((step) => step.isUsed(options))) {
      warnOnce(
        this,
        "applyGreyscale ignores glow, structure and outline, which need the whole frame. Use a pass for them.",
      );
    }
  }

  prepare(looks: HandleProperties[]): void {
    for (const look of looks) this.require(recipeOf(look, handleSteps).with(featuresOf(look)));
  }

  /** Copies the source handle's options, shader recipe and per-instance intensities, for a clone. */
  inherit({ options, recipe, instances }: HandleState): void {
    copyOptions(this.options, options);
    this.require(recipe);
    if (instances) this.ensureInstances().copy(instances);
  }

  dispose(): void {
    this.instances?.dispose();
    this.textureUser.release();
    this.owner.onDispose(this);
  }

  private require(parts: Recipe): void {
    const recipe = this.recipe.with(parts);
    if (recipe === this.recipe) return;
    this.recipe = recipe;
    this.canOverlap = recipe.has("region");
    this.isFormulaOnly =
      !this.canOverlap && !recipe.has("clay") && !recipe.has("opacity") && !goesBeyondFormula(recipe);
    this.owner.onShaderChange(this);
  }
}
