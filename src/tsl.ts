export { applyGreyscale } from "./webgpu/applyGreyscale.js";
export { GreyscaleNodeMaterial } from "./webgpu/GreyscaleNodeMaterial.js";
export { type NoirNode, noir } from "./webgpu/noir.js";
