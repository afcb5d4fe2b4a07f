import { defineStep } from "./Step.js";
import type { ShadesProperties } from "./shades.js";
import { patternPixels, shadeIntervals, shadesOptions, softnessOf, turned } from "./shades.js";

/** The normals of two sets of planes that cut a surface into lines. Being oblique, they cross on floors and walls alike. */
const first = [0.42, 0.82, 0.38] as const;
const second = [-0.64, -0.02, 0.74] as const;
/** The normals of the two sets of lines in screen space. */
const firstOnFrame = [-0.5446, 0.8387] as const;
const secondOnFrame = [0.7431, 0.6691] as const;

export const lines = defineStep({
  name: "lines",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "lines",
  uniforms: (look, frame) => ({
    intervals: shadeIntervals("lines", look),
    spacing: patternPixels(look, frame, 5, 3),
    softness: softnessOf(look),
    first: turned(first, look.patternAngle),
    second: turned(second, look.patternAngle),
    onFrame: [
      ...turned(firstOnFrame, look.patternAngle),
      ...turned(secondOnFrame, look.patternAngle),
    ] as const,
  }),
  constants: {
    /** The second set of lines appears when less than this fraction of the paper is uncovered. */
    crossing: 0.35,
  },
  followsSurface: true,
});
