import { BlendFunction, Effect } from "postprocessing";
import type { Uniform, WebGLRenderer, WebGLRenderTarget } from "three";
import { type NoirOptions, type NoirProperties, passOptions } from "../../core/look/options.js";
import { assignOptions, withOptions } from "../../core/options/withOptions.js";
import { effectShader } from "../shaders.js";
import { requireWebGL, WebGLLook } from "./WebGLLook.js";

const table = /* @__PURE__ */ passOptions();
const Base = /* @__PURE__ */ withOptions<NoirProperties, typeof Effect>(Effect, table);

/** The full-scene pass as an effect for a `postprocessing` `EffectPass`. */
export class NoirEffect extends Base {
  readonly #look = new WebGLLook(this);

  constructor(options?: NoirOptions) {
    // The default blend mixes the input back in, and any NaN with it.
    super("NoirEffect", effectShader(), { blendFunction: BlendFunction.SRC });
    for (const [name, uniform] of Object.entries(this.#look.uniforms))
      this.uniforms.set(name, uniform as Uniform);
    assignOptions(this, table, options);
  }

  override initialize(renderer: WebGLRenderer): void {
    requireWebGL(renderer, "NoirEffect");
  }

  override update(renderer: WebGLRenderer, { texture, width, height }: WebGLRenderTarget): void {
    if (width >= 1 && height >= 1) this.#look.update(renderer, texture, true, width, height);
  }

  override dispose(): void {
    this.#look.dispose();
  }
}
