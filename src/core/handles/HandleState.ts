import type { Object3D } from "three";
import type { Formula } from "../formulas/formulas.js";
import { Look, recipeOf } from "../look/Look.js";
import { stepOptions } from "../look/options.js";
import { TextureUser } from "../look/StepTextures.js";
import { warnOnce } from "../messages.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import { PackedRegion } from "../regions/PackedRegion.js";
import { regionKindsOf } from "../regions/region.js";
import { formulaSteps } from "../steps/formula.js";
import { steps } from "../steps/order.js";
import type { GreyscaleHandle, HandleClass, HandleListener, HandleProperties, HandleRoot } from "./Handle.js";
import { InstanceIntensities } from "./InstanceIntensities.js";
import { type Layer, newLayerId } from "./layers.js";
import type { ViewState } from "./ViewState.js";

export interface HandleOwner {
  /** The handle needs more of its shaders than it did. */
  onShaderChange(handle: HandleState): void;
  onRegionSpace(handle: HandleState, space: Object3D): void;
  onDispose(handle: HandleState): void;
}

const handleSteps = steps.filter((step) => !step.needs);
const passSteps = steps.filter((step) => step.needs);

/** What the renderers read of a handle, ready for each draw. */
export class HandleState implements HandleListener, Layer {
  readonly id = newLayerId();
  readonly options: GreyscaleHandle;
  readonly look = new Look();
  /** All that the handle has needed so far. It never shrinks, since materials are slow to compile. */
  recipe = emptyRecipe;
  /** Whether the recipe holds a region, outside which the handles above come into its shaders. */
  canOverlap = false;
  intensity = 1;
  /** Set while there is a region. */
  region: PackedRegion | undefined;
  instances: InstanceIntensities | undefined;
  /** Two handles with the same one and the same recipe, or one at two times, differ in intensity alone. */
  lookKey: string | number = "rec601";
  /** The steps that may be in use. A handle that has a formula alone is not read again at each frame. */
  private steps = formulaSteps;
  /** The view for which the uniforms were last filled in, or 0 once an option has changed. */
  private viewId = 0;
  private readonly textureUser = new TextureUser();

  constructor(
    readonly root: HandleRoot,
    private readonly owner: HandleOwner,
    Handle: HandleClass,
  ) {
    this.options = new Handle(this);
    this.recipe = recipeOf(this.options, this.steps);
  }

  get formula(): Formula {
    return this.options.formula;
  }

  get backgroundIntensity(): number {
    return this.region && !this.options.regionInvert ? 0 : this.intensity;
  }

  /** Reads what may have been edited in place, once for each view. */
  update(view: ViewState): void {
    if (view.id === this.viewId) return;
    if (this.viewId === 0 || this.steps !== formulaSteps) {
      this.look.update(this.options, this.steps, view.frame);
      this.require(this.look.recipe);
    }
    this.viewId = view.id;
    if (this.steps !== formulaSteps) this.textureUser.hold(view.textures);
    if (!this.region) return;
    this.region.update(this.options, view);
    this.require(regionKindsOf(this.options.region));
    this.reportSpace();
  }

  /** Intensities per instance belong to the root alone, not to the meshes below it. */
  instancesOf(object: Object3D): InstanceIntensities | undefined {
    return this.instances && object.uuid === this.root.uuid ? this.instances : undefined;
  }

  ensureInstances(): InstanceIntensities {
    this.instances ??= new InstanceIntensities(this.root as Object3D);
    return this.instances;
  }

  onFirstUse(name: string): void {
    if (!(name in stepOptions)) return;
    this.steps = handleSteps;
    this.lookKey = newLayerId();
  }

  onOptionsChange(names: string[]): void {
    const { options } = this;
    this.intensity = options.intensity;
    if (names.length === 1 && names[0] === "intensity") return;
    this.viewId = 0;
    this.region = options.region ? (this.region ?? new PackedRegion()) : undefined;
    const isPlain = this.steps === formulaSteps && !this.region && typeof options.formula === "string";
    this.lookKey = isPlain ? (options.formula as string) : newLayerId();
    this.reportSpace();
    this.require(recipeOf(options, this.steps).with(regionKindsOf(options.region)));
    if (this.steps === handleSteps && passSteps.some((step) => step.isUsed(options))) {
      warnOnce(
        this,
        "applyGreyscale ignores glow, structure and outline, which need the whole frame. Use a pass for them.",
      );
    }
  }

  onPrepare(looks: HandleProperties[]): void {
    for (const look of looks) this.require(recipeOf(look, handleSteps).with(regionKindsOf(look.region)));
  }

  /** Takes from the handle of the object that this one's is a clone of all that is no option. */
  inherit({ recipe, instances }: HandleState): void {
    this.require(recipe);
    if (instances) this.ensureInstances().copy(instances);
  }

  dispose(): void {
    this.instances?.dispose();
    this.textureUser.release();
    this.owner.onDispose(this);
  }

  private reportSpace(): void {
    const { regionSpace } = this.options;
    if (regionSpace) this.owner.onRegionSpace(this, regionSpace);
  }

  private require(parts: Recipe): void {
    const recipe = this.recipe.with(parts);
    if (recipe === this.recipe) return;
    this.recipe = recipe;
    this.canOverlap = recipe.has("region");
    this.owner.onShaderChange(this);
  }
}
