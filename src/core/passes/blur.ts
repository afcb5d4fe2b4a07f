import type { Vector2, Vector3 } from "three";
import type { LookProperties } from "../look/options.js";

// Glow and structure share one small, blurred copy of the frame. A texel of it, or cell, holds the mean of the
// grey and of its square, and the highlights under a narrow and a wide blur.

/** The figures that shape them, for GLSL and TSL alike. */
export const blurConstants = {
  /** A grey starts to glow here, and glows more up to the second level, past white. */
  highlightStart: 0.6,
  highlightMax: 1.5,
  narrowGlow: 1.3,
  wideGlow: 2.2,
  /** Structure fades out where the grey varies by more than this, as it does across an edge. So no halo forms. */
  edgeVariance: 0.004,
  /** A Gaussian's weight at three deviations. Taking it off ends the blur without a step. */
  gaussianTail: 0.011,
} as const;

/** About this many cells lie along the frame's short side, at any resolution. */
const cellsPerShortSide = 180;
/** Standard deviations, over the frame's short side. */
const structureDeviation = 0.02;
const narrowDeviation = 0.011;
const wideDeviation = 0.033;
/** In cells. Under a finer blur their grid would show. */
const minDeviation = 1.2;

/** Every second pixel of a large frame is enough. A sparser sample would make a small light shimmer as it moves. */
export function sampleStride(frameSize: Vector2): number {
  return Math.min(frameSize.x, frameSize.y) >= 1440 ? 2 : 1;
}

export function pixelsPerCell(frameSize: Vector2): number {
  const stride = sampleStride(frameSize);
  return stride * Math.max(1, Math.round(Math.min(frameSize.x, frameSize.y) / cellsPerShortSide / stride));
}

/** The deviations of the three blurs, in cells. One that is not in use is as short as can be. */
export function blurDeviations(look: LookProperties, frameSize: Vector2, target: Vector3): Vector3 {
  const shortSide = Math.min(frameSize.x, frameSize.y) / pixelsPerCell(frameSize);
  const glowSize = look.glow > 0 ? look.glowSize : 0;
  return target
    .set(look.structure === 0 ? 0 : structureDeviation, narrowDeviation * glowSize, wideDeviation * glowSize)
    .multiplyScalar(shortSide)
    .clampScalar(minDeviation, Number.POSITIVE_INFINITY);
}
