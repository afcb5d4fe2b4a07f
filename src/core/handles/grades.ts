import type { Formula } from "../formulas/formulas.js";
import type { Look } from "../look/Look.js";
import type { Recipe } from "../Recipe.js";
import type { PackedRegion } from "../regions/PackedRegion.js";
import type { ViewState } from "./ViewState.js";

// A grade is one look as a material's shader applies it. Several handles can act on one draw, and its shader has a grade
// for each. Grade 0 belongs to the nearest handle. Outside that handle's region, the next grade acts.

/** The most handles that can overlap on one pixel. */
export const maxDepth = 4;
/** The grade index of a pass with `keepObjects`. It acts on the result of the handles. */
export const passGrade = maxDepth;

/** The source of a grade's values: a handle, or a pass with `keepObjects`. */
export interface Grade {
  readonly id: number;
  readonly intensity: number;
  /** The intensity on the background, which is outside every region. */
  readonly backgroundIntensity: number;
  readonly formula: Formula;
  readonly look: Look;
  readonly region: PackedRegion | undefined;
  readonly recipe: Recipe;

  /** Brings the grade's uniforms up to date for a view. */
  updateFor(view: ViewState): void;
}

let lastId = 0;
export const newGradeId = (): number => ++lastId;

/** The linear albedo of plaster. */
export const clayAlbedo = 0.7;
