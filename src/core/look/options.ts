import type { Camera, Object3D } from "three";
import { type Formula, formulaNames, formulaOption } from "../formulas/formulas.js";
import { objectsOption } from "../ObjectSet.js";
import type { Input, OptionsOf } from "../options/validators.js";
import { intensityOption, type OptionTable, objectOption } from "../options/validators.js";
import { type StepProperties, steps } from "../steps/order.js";

/** The options of the look, except for the formula, as live properties. */
export interface LookProperties extends StepProperties {
  /** Blends from the original picture to the converted one, 0 to 1. Default 1. */
  get intensity(): number;
  set intensity(value: Input<number>);
}

export interface FormulaProperty {
  /** How a colour becomes a grey. Default `"rec601"`. */
  get formula(): Formula;
  set formula(value: Input<Formula>);
}

export interface NoirProperties extends LookProperties {
  /** How a colour becomes a grey. `"adaptive"` keeps fitting weights to the frame. Default `"rec601"`. */
  get formula(): Formula | "adaptive";
  set formula(value: Input<Formula | "adaptive">);
  /**
   * Only these objects and their descendants are outlined. Other solid meshes still hide their lines. The array is held by
   * reference, and is not part of a look. Default `null`, which outlines everything.
   */
  get outlineObjects(): readonly Object3D[] | null;
  set outlineObjects(value: Input<readonly Object3D[] | null>);
}

/** The options of a pass that runs inside a composer, which does not tell it what was rendered. */
export interface HostedProperties extends NoirProperties {
  /** The scene to outline. Default `null`, which takes the scene that the composer has rendered. */
  get scene(): Object3D | null;
  set scene(value: Input<Object3D | null>);
  /** The scene's camera, for outlines and for a vignette per eye or across tiles. Default `null`, which takes the composer's. */
  get camera(): Camera | null;
  set camera(value: Input<Camera | null>);
}

/** The options of every full-scene pass. */
export interface NoirOptions extends OptionsOf<NoirProperties> {}

/** A value for every option of the look, for a handle or a pass. */
export interface CompleteLook extends Required<OptionsOf<LookProperties & FormulaProperty>> {}

export const stepOptions: OptionTable = Object.assign({}, ...steps.map((step) => step.options));
export const lookOptions: OptionTable = {
  formula: formulaOption,
  ...stepOptions,
  intensity: intensityOption,
};

export const passOptions: OptionTable = {
  ...lookOptions,
  formula: { ...formulaOption, choices: [...formulaNames, "adaptive"] },
  outlineObjects: { ...objectsOption, default: null, nullable: true },
};

export const hostedOptions: OptionTable = {
  ...passOptions,
  scene: objectOption("isObject3D", "a Scene"),
  camera: objectOption("isCamera", "a Camera"),
};
