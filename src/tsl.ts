export * from "./core/shared.js";
export { GreyscaleNodeMaterial } from "./webgpu/GreyscaleNodeMaterial.js";
export { applyGreyscale } from "./webgpu/handles/applyGreyscale.js";
export { NoirRenderer } from "./webgpu/passes/NoirRenderer.js";
export { type NoirNode, noir } from "./webgpu/passes/noir.js";
