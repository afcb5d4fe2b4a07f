import type { Vector2 } from "three";
import type { Frame } from "../look/Frame.js";
import type { LookProperties } from "../look/options.js";
import { Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { UniformLayout } from "../UniformLayout.js";

// Glow and structure share one small, blurred copy of the frame. A texel of it, or cell, holds the mean of the grey
// and of its square, both taken from mid-grey, and then the highlights under a narrow and a wide blur.

/** The figures that shape the copy, for GLSL and TSL alike. */
export const blurConstants = {
  /** A grey starts to glow here, and glows more up to the second level, past white. */
  highlightStart: 0.6,
  highlightMax: 1.5,
  /** A Gaussian's weight at three deviations. Taking it off ends the blur without a step. */
  gaussianTail: 0.011,
} as const;

const blurUniforms = {
  /** Those of structure, the narrow halo and the wide halo, in cells. */
  deviations: [1, 1, 1] as [number, number, number],
  /** How many pixels lie along a cell, and from one sample of them to the next. */
  downscale: 1,
  stride: 1,
  /** From the input's UV to the copy's. */
  toBlurUV: [1, 1] as [number, number],
};

export const blurLayout = new UniformLayout(blurUniforms);

/** What the draws of the copy need of a pass's recipe: its formula, and whether it has several views. */
export function blurRecipeOf(recipe: Recipe): Recipe {
  return Recipe.of([...formulaSteps, "views" as const].filter((part) => recipe.has(part)));
}

/** About this many cells lie along the frame's short side, at any resolution. */
const texelsPerShortSide = 180;
/** Standard deviations, over the frame's short side. */
const structureDeviation = 0.02;
const narrowDeviation = 0.011;
const wideDeviation = 0.033;
/** In cells. Under a finer blur their grid would show. */
const minDeviation = 1.2;

/** Gives the uniforms for an input of this size in pixels, and writes the copy's size to `blurSize`. */
export function describeBlur(
  look: LookProperties,
  { shortSide }: Frame,
  [width, height]: [number, number],
  blurSize: Vector2,
): typeof blurUniforms {
  // Every second pixel of a large frame is enough. A sparser sample would make a small light shimmer as it moves.
  const stride = shortSide >= 1440 ? 2 : 1;
  const downscale = stride * Math.max(1, Math.round(shortSide / texelsPerShortSide / stride));
  blurSize.set(width, height).divideScalar(downscale).ceil();

  // A blur that is not in use is as short as can be.
  const inTexels = (deviation: number): number => Math.max(minDeviation, (deviation * shortSide) / downscale);
  const glowSize = look.glow > 0 ? look.glowSize : 0;
  return {
    deviations: [
      inTexels(look.structure === 0 ? 0 : structureDeviation),
      inTexels(narrowDeviation * glowSize),
      inTexels(wideDeviation * glowSize),
    ],
    downscale,
    stride,
    toBlurUV: [width / downscale / blurSize.x, height / downscale / blurSize.y],
  };
}
