export type { Picture } from "./core/adaptive/ContrastSample.js";
export { fitFormula } from "./core/adaptive/fitFormula.js";
export type { GreyscaleHandle, GreyscaleOptions } from "./core/fades/Fade.js";
export { type FilmOptions, filmFormula } from "./core/formulas/filmFormula.js";
export {
  type CustomFormula,
  type Formula,
  type FormulaName,
  formulaNames,
} from "./core/formulas/formulas.js";
export { toGrey } from "./core/formulas/toGrey.js";
export type { NoirOptions } from "./core/look/options.js";
export { type PresetName, presets } from "./core/look/presets.js";
export type { GreyscaleMaterialOptions } from "./core/materialOptions.js";
export { GreyscaleMaterial } from "./webgl/material/GreyscaleMaterial.js";
export { applyGreyscale } from "./webgl/objects/applyGreyscale.js";
export { NoirPass, type NoirPassOptions } from "./webgl/passes/NoirPass.js";
export { NoirRenderer, type NoirRendererOptions } from "./webgl/passes/NoirRenderer.js";
