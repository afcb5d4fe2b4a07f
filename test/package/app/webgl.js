import { WebGLRenderer } from "three";
import { show } from "./scene.js";

export * from "./scene.js";
export const renderer = new WebGLRenderer();
show(renderer);
