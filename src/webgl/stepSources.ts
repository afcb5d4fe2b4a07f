import type { Step } from "../core/steps/Step.js";

const sources = import.meta.glob<string>("../../shaders/steps/*.glsl", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const sourceOf = ({ name }: Step): string => sources[`../../shaders/steps/${name}.glsl`];
