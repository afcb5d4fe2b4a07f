// What each picture of the docs shows, as the settings of a demo link.
import { runnerImport } from "vite";

/** @type {{ module: typeof import("three-noir") }} */
const { module: library } = await runnerImport("./src/index.ts");
const { filmFormula, formulaNames, presets } = library;

/** @type {Record<string, import("three-noir").NoirOptions>} */
const options = {
  saturation: { saturation: 0.4 },
  keepColor: { keepColor: 0xff0000 },
  keepColors: { keepColor: 0xff0000, keepColors: [0xff2bd6, 0x19e0ff], keepRange: 14 },
  keepSaturation: { keepColor: 0xff0000, keepSaturation: 0.85 },
  structure: { structure: 1 },
  glow: { glow: 0.7 },
  glowSize: { glow: 0.7, glowSize: 3 },
  exposure: { exposure: 1.5 },
  levels: { blackPoint: 0.08, whitePoint: 0.55 },
  contrast: { contrast: 0.8 },
  lift: { lift: 0.2 },
  vignette: { vignette: 1 },
  vignetteColor: { vignette: 1, vignetteColor: 0xffffff },
  vignetteSize: { exposure: 1, vignette: 1, vignetteSize: 0.45, vignetteCenter: [0.6, 0.35] },
  wear: { exposure: 1, dust: 1, scratches: 1, seed: 3 },
  grain: { exposure: 1, grain: 0.7, grainSize: 3 },
  outline: { exposure: 2, outline: 1 },
  shades: { exposure: 1, shades: 4 },
  ink: { inkColor: 0x101c50, paperColor: 0xffe0b0 },
  tints: { shadowTint: 0x80b0ff, highlightTint: 0xffd8a0 },
  preserveLuminance: { shadowTint: 0x80b0ff, highlightTint: 0xffd8a0, preserveLuminance: 1 },
};
const filters = /** @type {const} */ (["none", "yellow", "orange", "red", "green", "blue"]);
const films = /** @type {const} */ (["orthochromatic", "infrared"]);

/** @type {(name: string, look: object) => { name: string, size: { width: number, height: number }, settings: object }} */
const small = (name, look) => ({ name, size: { width: 512, height: 320 }, settings: { mode: "noir", look } });

export const streetPictures = [
  {
    name: "street",
    size: { width: 1120, height: 620 },
    settings: { mode: "noir", look: presets.noir, split: 0.5 },
  },
  small("colour", { intensity: 0 }),
  ...Object.entries(presets).map(([name, look]) => ({
    ...small(`preset-${name}`, look),
    // A pattern needs more pixels.
    ...(look.pattern !== "none" && { size: { width: 1152, height: 720 } }),
  })),
  ...Object.entries(options).map(([name, look]) => small(`option-${name}`, look)),
  ...[...formulaNames, "adaptive"].map((formula) => small(`formula-${formula}`, { formula })),
  small("formula-hues", { formula: { hues: [1, 1.2, 0.3, 0.2, 0.1, 1] } }),
  ...filters.map((filter) => small(`filter-${filter}`, { formula: filmFormula({ filter }) })),
  ...films.map((film) => small(`film-${film}`, { formula: filmFormula({ film }) })),
];
