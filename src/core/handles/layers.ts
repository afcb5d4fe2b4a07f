import type { Formula } from "../formulas/formulas.js";
import type { Look } from "../look/Look.js";
import type { Recipe } from "../Recipe.js";
import type { PackedRegion } from "../regions/PackedRegion.js";
import type { ViewState } from "./ViewState.js";

// A draw may lie under several handles, and its shader has a layer for each. Layer 0 is the nearest handle's, and
// outside its region the next one acts. In a shader's recipe, the part `grain` of layer 1 is named `grain@1`.

/** How many handles can meet on one pixel. */
export const maxDepth = 4;
/** The layer of a pass that keeps objects in colour. It acts on what the handles gave. */
export const passLayer = maxDepth;

/** What a layer reads: a handle, or a pass. */
export interface Layer {
  readonly id: number;
  readonly intensity: number;
  /** A background lies outside every region. */
  readonly backgroundIntensity: number;
  readonly formula: Formula;
  readonly look: Look;
  readonly region: PackedRegion | undefined;
  readonly recipe: Recipe;
  /** One of three's, which comes before the layer's steps. */
  readonly toneMapping?: number;
  /** Brings its uniforms up to date. */
  update(view: ViewState): void;
}

let lastId = 0;
export const newLayerId = (): number => ++lastId;
