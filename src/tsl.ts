export { withoutGreyscale } from "./core/handles/withoutGreyscale.js";
export { GreyscaleNodeMaterial } from "./webgpu/GreyscaleNodeMaterial.js";
export { applyGreyscale } from "./webgpu/handles/applyGreyscale.js";
export { type NoirNode, noir } from "./webgpu/passes/noir.js";
