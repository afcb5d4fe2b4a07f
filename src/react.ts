export { Greyscale } from "./react/Greyscale.js";
export { Noir } from "./react/Noir.js";
export { useGreyscale } from "./react/useGreyscale.js";
