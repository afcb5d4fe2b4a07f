import type { Formula } from "../formulas/formulas.js";
import type { Look } from "../look/Look.js";
import type { Recipe } from "../Recipe.js";
import type { PackedRegion } from "../regions/PackedRegion.js";
import type { ViewState } from "./ViewState.js";

// Several handles can act on one draw, and its shader has a layer for each. Layer 0 belongs to the nearest handle.
// Outside that handle's region, the next layer acts.

/** The most handles that can overlap on one pixel. */
export const maxDepth = 4;
/** The layer index of a pass with `keepObjects`. It acts on the result of the handles. */
export const passLayer = maxDepth;

/** The source of a layer's values: a handle, or a pass with `keepObjects`. */
export interface Layer {
  readonly id: number;
  readonly intensity: number;
  /** The intensity on the background, which is outside every region. */
  readonly backgroundIntensity: number;
  readonly formula: Formula;
  readonly look: Look;
  readonly region: PackedRegion | undefined;
  readonly recipe: Recipe;

  /** Brings the layer's uniforms up to date for a view. */
  update(view: ViewState): void;
}

let lastId = 0;
export const newLayerId = (): number => ++lastId;

/** The linear albedo of plaster. */
export const clayAlbedo = 0.7;
