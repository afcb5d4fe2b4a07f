/**
 * How much of the shader a look needs. Each tier includes the ones before it, and the shader skips the rest:
 * neutral options cost next to nothing, and yet no number ever recompiles it.
 */
export const shaderTiers = { plain: 0, monochrome: 1, blurred: 2, toned: 3, whole: 4 } as const;

export type ShaderTier = keyof typeof shaderTiers;

/** The figures that shape the look, for GLSL and TSL alike. */
export const lookConstants = {
  /** The vignette runs between these squared distances from the centre. A corner lies at 2. */
  vignetteStart: 0.1,
  vignetteEnd: 2.1,
  /** A kept hue fades in between these saturations, so that near-greys do not speckle. */
  keepStart: 0.12,
  keepEnd: 0.3,
  /** Added to the brightness that saturation divides by, so that the noise of near-blacks has none. */
  keepDarkness: 0.06,
  /** Dust lies one speck to a cell, with this many cells along the frame's short side. */
  dustCells: 7,
  /** The share of the cells that hold a speck at `dust: 1`, and the share of the specks that are hairs. */
  dustDensity: 0.3,
  hairShare: 0.12,
  /** Half the width of a scratch, over the frame's short side. */
  scratchWidth: 0.0016,
} as const;
