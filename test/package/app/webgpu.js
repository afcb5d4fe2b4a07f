import { WebGPURenderer } from "three/webgpu";
import { show } from "./scene.js";

export * from "./scene.js";
export const renderer = await new WebGPURenderer().init();
show(renderer);
