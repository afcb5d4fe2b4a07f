import { defineStep } from "./Step.js";
import type { ShadesProperties } from "./shades.js";
import { patternPixels, shadeIntervals, shadesOptions, softnessOf, turned } from "./shades.js";
export const dots = defineStep({
  name: "dots",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "dots",
  uniforms(look, frame) {
    const spacing = patternPixels(look, frame, 6, 4);
    // In screen space the grid lies at 45 degrees, as in print. A fractional stride would cause moiré with the pixels.
    const stride = Math.round(spacing * Math.SQRT1_2);

    return {
      intervals: shadeIntervals("dots", look),
      spacing,
      softness: softnessOf(look),
      // These two are complex numbers. Multiplying by them rotates a surface's points, and takes pixels to the grid.
      turn: turned([1, 0] as const, -look.patternAngle),
      frameToGrid: turned([0.5 / stride, 0.5 / stride] as const, -look.patternAngle),
    };
  },
  constants: {
    /** Shifts the screen-space grid, so that a dot's pixels lie at many distances from its centre. */
    shift: [0.25, 0.125],
    /** The direction of the grid on a surface. The tilt prevents moiré on a wall that faces the camera. */
    slant: [0.92, 0.39],
    /** The fraction of paper that is uncovered when neighbouring dots touch. */
    touching: 1 - Math.PI / 4,
    /** Weights for choosing the projection axis. They differ, so that a face at 45 degrees does not flicker between two axes. */
    axisBias: [1, 1.013, 1.027],
    /** Where a slant squeezes the rows of dots to less than this many pixels apart, screen-space dots take over. */
    minRowSpacing: 1.5,
    /** Roberts' R2 sequence, which spreads values evenly over a grid. */
    r2: [0.7548777, 0.5698403],
  },
  followsSurface: true,
});
