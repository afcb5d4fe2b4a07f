import type { IUniform, Texture, WebGLRenderer } from "three";
import type { FrameSampler } from "../../core/adaptive/AdaptiveFormula.js";
import { createGrainTexture } from "../../core/look/grain.js";
import { Look } from "../../core/look/Look.js";
import type { NoirProperties } from "../../core/look/options.js";
import { needsWebGL } from "../../core/messages.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { liveUniform } from "../uniforms.js";
import { WebGLSampler } from "./WebGLSampler.js";

export function requireWebGL(renderer: unknown, piece: string): void {
  if (isNodeRenderer(renderer)) throw new TypeError(`three-noir: ${needsWebGL(piece, "noir")}`);
}

/** What the three WebGL passes share: the uniforms of shaders/look.glsl, and what feeds them. */
export class WebGLLook implements FrameSampler {
  readonly uniforms: Record<string, IUniform> = { noirGrainSheet: { value: null } };
  readonly #look: Look;
  #sampler: WebGLSampler | undefined;

  // The frame being updated.
  #renderer!: WebGLRenderer;
  #source!: Texture;
  #sourceIsLinear = true;

  constructor(options: NoirProperties) {
    this.#look = new Look(options);
    const { inputs } = this.#look;
    for (const name of Object.keys(inputs) as (keyof typeof inputs)[]) {
      this.uniforms[`noir${name[0].toUpperCase()}${name.slice(1)}`] = liveUniform(() => inputs[name]);
    }
  }

  /** Call before each draw of `source`. `width` and `height` are the frame's, in pixels. */
  update(
    renderer: WebGLRenderer,
    source: Texture,
    sourceIsLinear: boolean,
    width: number,
    height: number,
  ): void {
    this.#renderer = renderer;
    this.#source = source;
    this.#sourceIsLinear = sourceIsLinear;
    this.#look.update(width, height, this);
    if (this.#look.inputs.grain > 0) this.uniforms.noirGrainSheet.value ??= createGrainTexture();
  }

  read(): Promise<Uint8Array> {
    this.#sampler ??= new WebGLSampler();
    return this.#sampler.read(this.#renderer, this.#source, this.#sourceIsLinear);
  }

  dispose(): void {
    this.#look.dispose();
    this.#sampler?.dispose();
    this.uniforms.noirGrainSheet.value?.dispose();
  }
}
