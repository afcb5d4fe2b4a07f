import { defineStep } from "./Step.js";
import { patternPixels, type ShadesProperties, shadeIntervals, shadesOptions } from "./shades.js";

export const dots = defineStep({
  name: "dots",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "dots",
  uniforms(look, frame) {
    const spacing = patternPixels(look, frame, 6, 4);
    // On the frame, the next dot lies this many pixels across and as many up. A fraction would beat against the pixels.
    return { intervals: shadeIntervals("dots", look), spacing, stride: Math.round(spacing * Math.SQRT1_2) };
  },
  constants: {
    shift: [0.25, 0.125],
    /** A surface's grid is turned by this direction, so that a wall that faces the camera does not beat against the pixels. */
    slant: [0.92, 0.39],
    /** The share of paper that is left when neighbouring dots touch. */
    touching: 1 - Math.PI / 4,
    /** No two alike, so that a face at 45 degrees does not waver between two planes. */
    axisBias: [1, 1.013, 1.027],
  },
  followsSurface: true,
});
