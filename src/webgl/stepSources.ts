import patterns from "../../shaders/patterns.glsl?raw";
import { rec601 } from "../core/formulas/formulas.js";
import type { Step } from "../core/steps/Step.js";
import { substitute } from "./glsl.js";
import { stepFunctions } from "./lookShader.js";

const sources = import.meta.glob<string>("../../shaders/steps/*.glsl", {
  query: "?raw",
  import: "default",
  eager: true,
});

const sourceOf = ({ name }: Step): string => sources[`../../shaders/steps/${name}.glsl`];

/** Returns the GLSL functions of any steps. The material lists its few itself, to keep the others out of its bundle. */
export function functionsOf(steps: readonly Step[]): string {
  const hasPattern = steps.some((step) => "pattern" in step.options);
  return stepFunctions(steps, sourceOf, hasPattern ? substitute(patterns, { luma: rec601 }) : "");
}
