import type { Formula } from "../formulas/formulas.js";
import type { NoirProperties } from "../look/options.js";
import type { Recipe } from "../Recipe.js";
import { UniformLayout } from "../UniformLayout.js";
import type { PassInput, ViewportTable } from "./ViewportTable.js";

type Two = [number, number];
type Four = [number, number, number, number];

export const passLayout = new UniformLayout({
  /** `bounds`, `toFrame` and `frameSize` describe the first view. `ViewportTable` has the others. */
  bounds: [0, 0, 1, 1] as Four,
  toFrame: [0, 0, 0, 0] as Four,
  frameSize: [1, 1] as Two,
  /** The size of the input in pixels. */
  size: [1, 1] as Two,
  viewCount: 1,
  /** 1 if the materials have already applied the tone mapping of the input's encoding. Only the TSL shaders read it. */
  isToneMapped: 0,
  intensity: 1,
  /** The side of a dither cell in pixels. */
  cellSize: 1,
  /** The opacity of the outlines. */
  outline: 0,
  /** The strength of the ghosts' lines, or 0 if the frame has none. */
  ghostLines: 0,
  /** Scales the input's UV to that of the outlines' distance map. */
  toDistanceUV: [1, 1] as Two,
  /** Converts a value of the distance map, less a half, to a line's coverage, less a half. */
  lineSharpness: 1,
  /** How many pixels from a line `outlineInvert` samples the picture, or 0 if it is off. */
  invertDistance: 0,
});

/** A look whose formula is not `"adaptive"`. */
export type ResolvedLook = NoirProperties & { formula: Formula };

/** What the parts of a pass know about the frame that is being drawn. */
export interface PassFrame<Renderer> {
  readonly renderer: Renderer;
  readonly input: PassInput;
  readonly views: ViewportTable;
  /** What must be drawn in this frame. A prepared look counts for one frame, which compiles its shaders. */
  readonly wanted: Recipe;
  /** The look that the pass's shader will apply. A part may replace it. */
  look: ResolvedLook;
  /** The values of `passLayout`. Each part writes its own. */
  readonly uniforms: Float32Array;
}

/** Something that a pass needs beyond its input's own pixel. The pass calls its parts in order. */
export interface PassPart<Renderer> {
  /** Returns what the part adds to the pass's shader for a look. It is empty if the look does not use the part. */
  recipeOf(look: NoirProperties): Recipe;
  /** Called in each frame, before the look's uniforms are computed. */
  update(frame: PassFrame<Renderer>): void;
  /** Called in each frame, just before the pass's own draw. It fills the textures that this draw reads. */
  draw?(frame: PassFrame<Renderer>): void;
  dispose(): void;
}
