import { type IUniform, type Texture, Vector4, type WebGLRenderer, type WebGLRenderTarget } from "three";
import type { Encoding } from "../../core/Encoding.js";
import type { NoirProperties } from "../../core/look/options.js";
import { PassState } from "../../core/passes/PassState.js";
import type { PassInput, SceneSource } from "../../core/passes/ViewportTable.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import { steps } from "../../core/steps/order.js";
import { liveUniform } from "../glsl.js";
import type {} from "../internals/composerBuffers.js";
import { textureOf, valuesOf } from "../lookShader.js";
import { canDrawFloats, isPremultiplied } from "../rendererState.js";
import { WebGLBlur } from "./WebGLBlur.js";
import { WebGLOutlines } from "./WebGLOutlines.js";
import { WebGLSampler } from "./WebGLSampler.js";

/** Describes a buffer, taking the scene's area from the buffer's own viewport and scissor. */
function describe(
  renderer: WebGLRenderer,
  buffer: WebGLRenderTarget,
  { scene, camera, samples }: SceneSource,
): PassInput {
  // A composer's size times its pixel ratio can be fractional. GL truncates it.
  const [width, height] = [buffer.width, buffer.height].map(Math.floor);
  const whole = new Vector4(0, 0, width, height);
  return {
    width,
    height,
    scene,
    samples,
    camera: renderer.xr.enabled ? viewingCamera(renderer, camera) : camera,
    viewport: buffer.viewport?.clone().floor() ?? whole,
    scissor: buffer.scissorTest ? buffer.scissor.clone().floor() : whole,
  };
}

/**
 * The part that the three WebGL passes share: the uniforms of shaders/pass.glsl, and the helper draws that fill its
 * textures.
 */
export class WebGLPass<Options extends NoirProperties = NoirProperties> extends PassState<Options> {
  readonly shaderUniforms: Record<string, IUniform>;
  private readonly sampler: WebGLSampler;
  private readonly blur: WebGLBlur;
  private outlines: WebGLOutlines | undefined;

  constructor(options: Options) {
    super(options);
    const uniforms: Record<string, IUniform> = {
      noirPass: { value: this.uniforms },
      noirBlur: { value: this.blurUniforms },
      noirInkMap: { value: null },
      noirInput: { value: null },
      noirOriginal: { value: null },
      noirPrimaries: liveUniform(() => this.encoding.uniforms),
      noirViews: liveUniform(() => this.views.texture),
    };
    for (const step of steps) {
      uniforms[valuesOf(step)] = liveUniform(() => this.look.uniformsOf(step));
      if (step.texture) uniforms[textureOf(step)] = liveUniform(() => this.textureOf(step));
    }

    this.sampler = new WebGLSampler(uniforms);
    this.blur = new WebGLBlur(uniforms);
    this.shaderUniforms = { ...uniforms, noirBlurred: { value: this.blur.texture } };
  }

  /** Updates the uniforms for a draw that reads `buffer`, and returns the recipe of that draw. */
  update(
    renderer: WebGLRenderer,
    buffer: WebGLRenderTarget,
    encoding: Encoding,
    rendered: SceneSource,
    /** The colour space of the canvas, if the scene was rendered to a target that imitates it. */
    colorSpace?: string,
  ): Recipe {
    let source = encoding.recipe;
    if (isPremultiplied(renderer)) source = source.with("premultiplied");
    if (!canDrawFloats(renderer)) source = source.with("byteBlur");
    this.encoding = encoding;
    const input = describe(renderer, buffer, rendered);
    this.updateUniforms(input, {
      read: () => this.sampler.read(renderer, buffer.texture, source),
    });
    this.source = source;
    if (this.outlineStyle && input.scene) {
      if (this.outlines?.colorSpace !== colorSpace) this.disposeOutlines();
      this.outlines ??= new WebGLOutlines(renderer, colorSpace);
      this.outlines.render(renderer, input.scene, input, this.views.list, this.outlineStyle);
      this.shaderUniforms.noirInkMap.value = this.outlines.targets.columns.texture;
    }
    return this.recipe.with(source);
  }

  /** Call it after `update`, with the texture that the look will read. It draws the blurred copy if the look needs it. */
  setInput(renderer: WebGLRenderer, input: Texture): void {
    this.shaderUniforms.noirInput.value = input;
    if (this.drawsBlur) this.blur.render(renderer, input, this.source, this);
  }

  override dispose(): void {
    super.dispose();
    this.sampler.dispose();
    this.blur.dispose();
    this.disposeOutlines();
  }

  private disposeOutlines(): void {
    this.outlines?.dispose();
    this.outlines = undefined;
  }
}
