import { vec4 } from "three/tsl";
import type { NodeFrame, TextureNode } from "three/webgpu";
import type { Step } from "../../core/steps/Step.js";
import type { Pixel } from "./pixel.js";
import { type Struct, structUniform, type Vec4 } from "./uniforms.js";

/**
 * The TSL version of a step's function. Its GLSL version in shaders/steps has the explanations. It is called inside an
 * `Fn`.
 */
export type StepFunction<Of> =
  Of extends Step<infer _Properties, infer Uniforms>
    ? (tone: Vec4, pixel: Pixel, uniforms: Struct<Uniforms>, texture: TextureNode) => Vec4
    : never;

const functions = import.meta.glob<StepFunction<Step>>("../steps/*.ts", { import: "default", eager: true });

/** Supplies the uniforms and textures of a shader's steps. */
export interface LookSource {
  uniformsOf(step: Step, frame: NodeFrame): Float32Array;
  textureOf?(step: Step): TextureNode;
}

/** Returns a function that runs the steps on a pixel and returns its tone. Call both functions inside an `Fn`. */
export function lookFunction(steps: readonly Step[], source: LookSource): (pixel: Pixel) => Vec4 {
  const calls = steps.map((step) => {
    const uniforms = structUniform(step.layout, (frame) => source.uniformsOf(step, frame));
    const texture = (step.createTexture && source.textureOf?.(step)) as TextureNode;
    return (tone: Vec4, pixel: Pixel) =>
      functions[`../steps/${step.name}.ts`](tone, pixel, uniforms, texture);
  });
  return (pixel) => calls.reduce((tone: Vec4, call) => vec4(call(tone, pixel)).toVar(), vec4(0).toVar());
}
