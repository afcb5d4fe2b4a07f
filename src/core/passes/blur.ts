import type { Vector2 } from "three";
import type { Frame } from "../look/Frame.js";
import type { LookProperties } from "../look/options.js";
import { Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { UniformLayout } from "../UniformLayout.js";

// Glow and structure share one small, blurred copy of the frame. Each texel stores the mean and the mean square of the
// grey, both measured from mid-grey, and then the highlights under a narrow and a wide blur.

/** The constants of the blur, shared by GLSL and TSL. */
export const blurConstants = {
  /** The grey at which glow starts, and the HDR grey at which it stops growing. */
  highlightStart: 0.6,
  highlightMax: 1.5,
  /** A Gaussian's weight at three standard deviations. Subtracting it ends the blur without a visible edge. */
  gaussianTail: 0.011,
} as const;

const blurUniforms = {
  /** The standard deviations of the structure blur, the narrow halo and the wide halo, in texels of the copy. */
  deviations: [1, 1, 1] as [number, number, number],
  /** The input pixels per texel of the copy along each axis, and the distance in pixels between samples. */
  downscale: 1,
  stride: 1,
  /** Converts the input's UV to the copy's, with a scale in xy and an offset in zw. */
  toBlurUV: [1, 1, 0, 0] as [number, number, number, number],
};

export const blurLayout = new UniformLayout(blurUniforms);

/**
 * Returns the parts of a pass's recipe that the blur's draws need: the formula, and whether there are several views.
 */
export function blurRecipeOf(recipe: Recipe): Recipe {
  return Recipe.of([...formulaSteps, "views" as const].filter((part) => recipe.has(part)));
}

/** The approximate size of the copy along the frame's short side, at any resolution. */
const texelsPerShortSide = 180;
/** The standard deviations, as fractions of the frame's short side. */
const structureDeviation = 0.02;
const narrowDeviation = 0.011;
const wideDeviation = 0.033;
/** The smallest standard deviation in texels. A narrower blur would show the texel grid. */
const minDeviation = 1.2;

/** Returns the blur's uniforms for an input of this size in pixels, and writes the copy's size to `blurSize`. */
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

  // A blur that is not in use gets the smallest radius, which is the cheapest.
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
    toBlurUV: [width / downscale / blurSize.x, height / downscale / blurSize.y, 0, 0],
  };
}
