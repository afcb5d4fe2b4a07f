import { defineStep } from "./Step.js";
import { patternPixels, type ShadesProperties, shadeIntervals, shadesOptions } from "./shades.js";

export const bayer = defineStep({
  name: "bayer",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "bayer",
  uniforms: (look, frame) => ({
    intervals: shadeIntervals("bayer", look),
    cellSize: Math.round(patternPixels(look, frame, 1, 1)),
  }),
});
