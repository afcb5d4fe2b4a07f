export * from "./core/shared.js";
export { GreyscaleMaterial } from "./webgl/GreyscaleMaterial.js";
export { applyGreyscale } from "./webgl/handles/applyGreyscale.js";
export { NoirPass, type NoirPassOptions } from "./webgl/passes/NoirPass.js";
export { NoirRenderer } from "./webgl/passes/NoirRenderer.js";
