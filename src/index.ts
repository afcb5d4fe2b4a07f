export { fitFormula } from "./core/adaptive/fitFormula.js";
export type { Picture } from "./core/adaptive/sampling.js";
export { type FilmOptions, filmFormula } from "./core/formulas/filmFormula.js";
export {
  type CustomFormula,
  type Formula,
  type FormulaName,
  formulaNames,
  type HueFormula,
} from "./core/formulas/formulas.js";
export { toGrey } from "./core/formulas/toGrey.js";
export type { GreyscaleHandle, GreyscaleOptions } from "./core/handles/options.js";
export { withoutGreyscale } from "./core/handles/withoutGreyscale.js";
export { mixLooks } from "./core/look/mixLooks.js";
export type { NoirOptions } from "./core/look/options.js";
export { type PresetName, presets } from "./core/look/presets.js";
export type { GreyscaleMaterialOptions } from "./core/material/options.js";
export type { NoirRendererOptions } from "./core/passes/options.js";
export type { Region } from "./core/regions/region.js";
export { GreyscaleMaterial } from "./webgl/GreyscaleMaterial.js";
export { applyGreyscale } from "./webgl/handles/applyGreyscale.js";
export { NoirPass, type NoirPassOptions } from "./webgl/passes/NoirPass.js";
export { NoirRenderer } from "./webgl/passes/NoirRenderer.js";
