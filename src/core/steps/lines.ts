import { defineStep } from "./Step.js";
import { patternPixels, type ShadesProperties, shadeIntervals, shadesOptions } from "./shades.js";

export const lines = defineStep({
  name: "lines",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "lines",
  uniforms: (look, frame) => ({
    intervals: shadeIntervals("lines", look),
    spacing: patternPixels(look, frame, 5, 3),
  }),
  constants: {
    /**
     * The normals of the two sets of parallel planes that cut a surface into lines. They are oblique, so that the sets
     * cross on floors and on walls.
     */
    first: [0.42, 0.82, 0.38],
    second: [-0.64, -0.02, 0.74],
    /** The normals of the two sets of lines in screen space. */
    firstOnFrame: [-0.5446, 0.8387],
    secondOnFrame: [0.7431, 0.6691],
    /** The second set of lines appears when less than this fraction of the paper is uncovered. */
    crossing: 0.35,
  },
  followsSurface: true,
});
