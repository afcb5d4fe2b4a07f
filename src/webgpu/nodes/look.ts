import { vec4 } from "three/tsl";
import type { NodeFrame, Texture, TextureNode } from "three/webgpu";
import { LinearFilter } from "three/webgpu";
import type { Step } from "../../core/steps/Step.js";
import type { Pixel } from "./pixel.js";
import { type Struct, structUniform, textureUniform, type Vec4 } from "./uniforms.js";

/**
 * The TSL version of a step's function. Its GLSL version in shaders/steps has the explanations. It is called inside an
 * `Fn`.
 */
export type StepFunction<Of> =
  Of extends Step<infer _Properties, infer Uniforms>
    ? (tone: Vec4, pixel: Pixel, uniforms: Struct<Uniforms>, texture: TextureNode) => Vec4
    : never;

const functions = import.meta.glob<StepFunction<Step>>("../steps/*.ts", { import: "default", eager: true });

/** Every step texture is read through a sampler, so one shader serves them all. The filter is each texture's own. */
const stepSampling = { minFilter: LinearFilter, magFilter: LinearFilter };

/** Supplies the uniforms and textures of a shader's steps. */
export interface LookSource {
  uniformsOf(step: Step, frame: NodeFrame): Float32Array;
  textureOf?(step: Step, frame: NodeFrame): Texture | null;
}

/** Returns a function that runs the steps on a pixel and returns its tone. Call both functions inside an `Fn`. */
export function lookFunction(steps: readonly Step[], source: LookSource): (pixel: Pixel) => Vec4 {
  const calls = steps.map((step) => {
    const uniforms = structUniform(step.layout, (frame) => source.uniformsOf(step, frame));
    const texture = (step.texture &&
      textureUniform(stepSampling, (frame) => source.textureOf?.(step, frame) ?? null)) as TextureNode;
    return (tone: Vec4, pixel: Pixel) =>
      functions[`../steps/${step.name}.ts`](tone, pixel, uniforms, texture);
  });
  return (given) => {
    // A step may write to the pixel for a later step.
    const pixel = { ...given };
    return calls.reduce((tone: Vec4, call) => vec4(call(tone, pixel)).toVar(), vec4(0).toVar());
  };
}
