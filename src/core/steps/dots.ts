import { defineStep } from "./Step.js";
import { patternPixels, type ShadesProperties, shadeIntervals, shadesOptions } from "./shades.js";

export const dots = defineStep({
  name: "dots",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "dots",
  uniforms(look, frame) {
    const spacing = patternPixels(look, frame, 6, 4);
    // In screen space, the next dot is `stride` pixels across and as many up. A fraction would cause moiré with the
    // pixel grid.
    return { intervals: shadeIntervals("dots", look), spacing, stride: Math.round(spacing * Math.SQRT1_2) };
  },
  constants: {
    shift: [0.25, 0.125],
    /** The direction of the grid on a surface. The tilt prevents moiré on a wall that faces the camera. */
    slant: [0.92, 0.39],
    /** The fraction of paper that is uncovered when neighbouring dots touch. */
    touching: 1 - Math.PI / 4,
    /**
     * Weights for choosing the projection axis. They differ, so that a face at 45 degrees does not flicker between two
     * axes.
     */
    axisBias: [1, 1.013, 1.027],
  },
  followsSurface: true,
});
