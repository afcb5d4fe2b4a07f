import { Vector2 } from "three";
import type { Frame } from "../look/Frame.js";
import type { LookProperties, NoirProperties } from "../look/options.js";
import { emptyRecipe, Recipe } from "../Recipe.js";
import { formulaSteps } from "../steps/formula.js";
import { UniformLayout } from "../UniformLayout.js";
import type { PassFrame, PassPart } from "./PassPart.js";
import type { PassInput } from "./ViewportTable.js";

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

/** The part of a pass that makes the blurred copy. Each renderer has a subclass with its draws. */
export abstract class Blur<Renderer> implements PassPart<Renderer> {
  readonly uniforms = blurLayout.pack({});
  /** The size of the copy in texels. */
  protected readonly size = new Vector2();
  /** The fraction of the copy's width and height that the frame covers. */
  private readonly extent = new Vector2();
  private isFrozen = false;

  recipeOf(look: NoirProperties): Recipe {
    return look.glow > 0 || look.structure !== 0 ? emptyRecipe.with("blur") : emptyRecipe;
  }

  update({ look, views, input }: PassFrame<Renderer>): void {
    blurLayout.pack(
      this.isFrozen ? this.describeTile(views.frame) : this.describe(look, views.frame, input),
      this.uniforms,
    );
  }

  draw({ renderer, wanted }: PassFrame<Renderer>): void {
    if (wanted.has("blur") && !this.isFrozen) this.render(renderer);
  }

  /** Makes later frames, which must be tiles of the last one, reuse its copy. */
  freeze(): void {
    this.isFrozen = true;
  }

  abstract dispose(): void;

  protected abstract render(renderer: Renderer): void;

  private describe(
    look: LookProperties,
    { shortSide }: Frame,
    { width, height }: PassInput,
  ): typeof blurUniforms {
    // Every second pixel of a large frame is enough. A sparser sample would make a small light shimmer as it moves.
    const stride = shortSide >= 1440 ? 2 : 1;
    const downscale = stride * Math.max(1, Math.round(shortSide / texelsPerShortSide / stride));
    this.extent.set(width / downscale, height / downscale);
    this.extent.divide(this.size.copy(this.extent).ceil());

    // A blur that is not in use gets the smallest radius, which is the cheapest.
    const inTexels = (deviation: number): number =>
      Math.max(minDeviation, (deviation * shortSide) / downscale);
    const glowSize = look.glow > 0 ? look.glowSize : 0;
    return {
      deviations: [
        inTexels(look.structure === 0 ? 0 : structureDeviation),
        inTexels(narrowDeviation * glowSize),
        inTexels(wideDeviation * glowSize),
      ],
      downscale,
      stride,
      toBlurUV: [this.extent.x, this.extent.y, 0, 0],
    };
  }

  /** A frozen copy covers the whole frame, of which the input is one tile. */
  private describeTile({ toFrame }: Frame): Partial<typeof blurUniforms> {
    const { x, y } = this.extent.clone().divideScalar(2);
    return {
      downscale: 0,
      toBlurUV: [x * toFrame.x, y * toFrame.y, x * (toFrame.z + 1), y * (toFrame.w + 1)],
    };
  }
}
