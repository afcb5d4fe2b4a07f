// The exports that the root entry and the TSL entry share.

export { fitFormula } from "./adaptive/fitFormula.js";
export { type FitLevelsOptions, fitLevels, type Levels } from "./adaptive/fitLevels.js";
export type { Picture } from "./adaptive/sampling.js";
export { type FilmOptions, filmFormula } from "./formulas/filmFormula.js";
export {
  type CustomFormula,
  type Formula,
  type FormulaName,
  formulaNames,
  type HueFormula,
} from "./formulas/formulas.js";
export { toGrey } from "./formulas/toGrey.js";
export type { GreyscaleHandle, GreyscaleOptions } from "./handles/Handle.js";
export { withoutGreyscale } from "./handles/withoutGreyscale.js";
export { mixLooks } from "./look/mixLooks.js";
export type { NoirOptions } from "./look/options.js";
export { type PresetName, presets } from "./look/presets.js";
export type { LUTOptions } from "./lut.js";
export type { GreyscaleMaterialOptions } from "./material/options.js";
export type { NoirRendererOptions } from "./passes/NoirRendererBase.js";
export type { Region } from "./regions/region.js";
export type { StillOptions } from "./stills/StillOptions.js";
