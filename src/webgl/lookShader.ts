import pixel from "../../shaders/pixel.glsl?raw";
import { srgb } from "../core/srgb.js";
import type { Step } from "../core/steps/Step.js";
import { declareUniforms, joinLines, readField, substitute } from "./glsl.js";

const functionOf = ({ name }: Step): string => `noir${name[0].toUpperCase()}${name.slice(1)}`;

/** These return the GLSL names of a step's uniform array and of its texture. */
export const valuesOf = (step: Step): string => `${functionOf(step)}Values`;
export const textureOf = (step: Step): string => `${functionOf(step)}Texture`;

/** Returns the GLSL functions of some steps, preceded by the helpers that they share. */
export function stepFunctions(
  steps: readonly Step[],
  sourceOf: (step: Step) => string,
  helpers = "",
): string {
  return joinLines(
    substitute(pixel, srgb),
    helpers,
    ...steps.map((step) => substitute(sourceOf(step), step.constants)),
  );
}

/** Returns the GLSL for `vec4 noirLook(NoirPixel pixel)`, which runs the steps in order, and for their uniforms. */
export function lookFunction(steps: readonly Step[]): string {
  const uniforms = steps.flatMap((step) => [
    declareUniforms(valuesOf(step), step.layout),
    ...(step.texture ? [`uniform sampler2D ${textureOf(step)};`] : []),
  ]);
  return joinLines(...uniforms, stepCalls("noirLook", steps));
}

/** Returns a GLSL function of a pixel that runs some steps in order. */
export function stepCalls(name: string, steps: readonly Step[]): string {
  const calls = steps.map((step) => {
    const values = step.layout.fields.map((field) => readField(valuesOf(step), field));
    const parameters = ["tone", "pixel", ...values, ...(step.texture ? [textureOf(step)] : [])];
    return `tone = ${functionOf(step)}(${parameters.join(", ")});`;
  });
  return joinLines(
    `vec4 ${name}(NoirPixel pixel) {`,
    "vec4 tone = vec4(0.0);",
    ...calls,
    "return tone;",
    "}",
  );
}
