import { defineStep } from "./Step.js";
import { gapsUnder, patternPixels, type ShadesProperties, shadesOptions } from "./shades.js";

export const bayer = defineStep({
  name: "bayer",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "bayer",
  uniforms: (look, frame) => ({
    gaps: gapsUnder("bayer", look),
    cellSize: Math.round(patternPixels(look, frame, 1, 1)),
  }),
});
