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
  gamma: { gamma: 2 },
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

const closeUp = { camera: [1, 2.5, 5.4], target: [0.15, 0.72, 0.3] };
const surfaceEngraving = { ...presets.engraving, gamma: 1.4, outline: 1 };

/** @type {Record<string, object>} */
const prints = {
  engraving: { route: "materials", clay: 1, look: surfaceEngraving },
  "without-clay": { route: "materials", look: surfaceEngraving },
  surfaceDots: { route: "materials", look: presets.newsprint },
  patternAngle: { look: { ...presets.engraving, patternAngle: 45 } },
  outlineAngle: { look: { ...presets.lineArt, outlineAngle: 180 } },
  outlineInvert: { look: { blackPoint: 0.62, whitePoint: 0.62, outline: 1, outlineInvert: true } },
  outlineColor: { look: { ...presets.newsprint, lift: 0.55, outline: 1, outlineColor: 0xc8281e } },
  noise: { look: { gamma: 2, pattern: "noise" } },
};

/**
 * @typedef {object} DocPicture
 * @property {string} name
 * @property {{ width: number, height: number }} size
 * @property {object} settings
 */

/** @type {(name: string, look: object) => DocPicture} */
const small = (name, look) => ({ name, size: { width: 512, height: 320 }, settings: { look } });

/** @type {(name: string, settings: object) => DocPicture} Patterns and lines need more pixels than film does. */
const large = (name, settings) => ({ name, size: { width: 1152, height: 720 }, settings });

/** @type {(name: string, settings: object) => DocPicture} */
const stillLife = (name, settings) => large(name, { subject: "stillLife", stillLife: closeUp, ...settings });

/** @type {DocPicture[]} */
export const docPictures = [
  { name: "street", size: { width: 1120, height: 620 }, settings: { look: presets.noir, split: 0.5 } },
  small("colour", { intensity: 0 }),
  ...Object.entries(presets).map(([name, look]) =>
    look.pattern !== "none" || look.outline
      ? stillLife(`preset-${name}`, { look })
      : small(`preset-${name}`, look),
  ),
  ...Object.entries(options).map(([name, look]) => small(`option-${name}`, look)),
  ...Object.entries(prints).map(([name, settings]) => stillLife(`print-${name}`, settings)),
  large("print-levels-before", { look: { pattern: "dots" } }),
  large("print-levels-after", { look: { pattern: "dots" }, levels: "auto" }),
  large("outlines-assembly", { subject: "gearbox", look: presets.lineArt }),
  large("ghosts-xray", { subject: "gearbox", mode: "xray" }),
  large("ghosts-lines", {
    subject: "gearbox",
    mode: "xray",
    xray: { opacity: 0 },
    gearbox: { solid: ["Bearings", "Shafts"] },
  }),
  ...[...formulaNames, "adaptive"].map((formula) => small(`formula-${formula}`, { formula })),
  small("formula-hues", { formula: { hues: [1, 1.2, 0.3, 0.2, 0.1, 1] } }),
  ...filters.map((filter) => small(`filter-${filter}`, { formula: filmFormula({ filter }) })),
  ...films.map((film) => small(`film-${film}`, { formula: filmFormula({ film }) })),
];
