import { DataTexture, RedFormat, RepeatWrapping } from "three";
import { blueNoise, blueNoiseSize } from "../blueNoise.js";
import { defineStep } from "./Step.js";
import { patternPixels, type ShadesProperties, shadeIntervals, shadesOptions } from "./shades.js";

export const noise = defineStep({
  name: "noise",
  options: shadesOptions,
  isUsed: (look: ShadesProperties) => look.pattern === "noise",
  uniforms: (look, frame) => ({
    intervals: shadeIntervals("noise", look),
    cellSize: Math.round(patternPixels(look, frame, 1, 1)),
  }),
  constants: { size: blueNoiseSize },
  createTexture() {
    const texture = new DataTexture(blueNoise(), blueNoiseSize, blueNoiseSize, RedFormat);
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.needsUpdate = true;
    return texture;
  },
});
