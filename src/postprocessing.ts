export { NoirEffect } from "./webgl/passes/NoirEffect.js";
