import {
  type Camera,
  type IUniform,
  type Texture,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Encoding } from "../../core/Encoding.js";
import type { NoirProperties } from "../../core/look/options.js";
import { eyeOf } from "../../core/passes/edges.js";
import { needs, PassState } from "../../core/passes/PassState.js";
import type { PassInput } from "../../core/passes/ViewportTable.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import { steps } from "../../core/steps/order.js";
import { liveUniform } from "../glsl.js";
import { depthFormatOf } from "../internals/draws.js";
import { textureOf, valuesOf } from "../lookShader.js";
import { canDrawFloats, isPremultiplied } from "../rendererState.js";
import { WebGLBlur } from "./WebGLBlur.js";
import { WebGLSampler } from "./WebGLSampler.js";

/** Describes a buffer, taking the scene's area from the buffer's own viewport and scissor. */
function describe(renderer: WebGLRenderer, buffer: WebGLRenderTarget, camera: Camera | null): PassInput {
  // A composer's size times its pixel ratio can be fractional. GL truncates it.
  const [width, height] = [buffer.width, buffer.height].map(Math.floor);
  const whole = new Vector4(0, 0, width, height);
  return {
    width,
    height,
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

  constructor(options: Options) {
    super(options);
    const uniforms: Record<string, IUniform> = {
      noirPass: { value: this.uniforms },
      noirBlur: { value: this.blurUniforms },
      noirEdges: { value: this.edgeUniforms },
      noirDepth: { value: null },
      noirOriginal: { value: null },
      noirPrimaries: liveUniform(() => this.encoding.uniforms),
      noirViews: liveUniform(() => this.views.texture),
    };
    for (const step of steps) {
      uniforms[valuesOf(step)] = liveUniform(() => this.look.uniformsOf(step));
      if (step.createTexture) uniforms[textureOf(step)] = liveUniform(() => this.textures.of(step));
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
    camera: Camera | null,
    getDepth: () => Texture | null,
  ): Recipe {
    let source = encoding.recipe;
    if (isPremultiplied(renderer)) source = source.with("premultiplied");
    if (!canDrawFloats(renderer)) source = source.with("byteBlur");
    this.encoding = encoding;
    const input = describe(renderer, buffer, camera);
    this.updateUniforms(input, {
      read: () => this.sampler.read(renderer, buffer.texture, source),
    });
    this.source = source;
    const needsDepth = needs(this.recipe, "depth");
    const depth = needsDepth ? getDepth() : null;
    this.shaderUniforms.noirDepth.value = depth;
    if (needsDepth)
      this.updateEdges(input.camera, depth ? depthFormatOf(renderer, eyeOf(input.camera)) : undefined);
    return this.recipe.with(depth ? source.with("depth") : source);
  }

  /** Draws the blurred copy if the look needs it. Call it after `update`, with the look's input. */
  drawBlur(renderer: WebGLRenderer, input: Texture): void {
    if (this.drawsBlur) this.blur.render(renderer, input, this.source, this);
  }

  override dispose(): void {
    super.dispose();
    this.sampler.dispose();
    this.blur.dispose();
  }
}
