import {
  type IUniform,
  NearestFilter,
  type Texture,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Encoding } from "../../core/Encoding.js";
import type { NoirProperties } from "../../core/look/options.js";
import { OutlinePart } from "../../core/outlines/OutlinePart.js";
import type { PassFrame, PassPart } from "../../core/passes/PassPart.js";
import { PassState } from "../../core/passes/PassState.js";
import type { PassInput, SceneSource } from "../../core/passes/ViewportTable.js";
import { viewingCamera } from "../../core/passes/ViewportTable.js";
import type { Recipe } from "../../core/Recipe.js";
import { steps } from "../../core/steps/order.js";
import { liveUniform } from "../glsl.js";
import { textureOf, valuesOf } from "../lookShader.js";
import { webGLOutlines } from "../outlines/WebGLOutlines.js";
import { canDrawFloats, isPremultiplied } from "../rendererState.js";
import { WebGLAdaptiveFormula } from "./WebGLAdaptiveFormula.js";
import { WebGLBlur } from "./WebGLBlur.js";

/** Describes a buffer, taking the scene's area from the buffer's own viewport and scissor. */
function describe(
  renderer: WebGLRenderer,
  buffer: WebGLRenderTarget,
  { scene, camera, samples, hasStencil }: SceneSource,
): PassInput {
  // A composer's size times its pixel ratio can be fractional. GL truncates it.
  const [width, height] = [buffer.width, buffer.height].map(Math.floor);
  const whole = new Vector4(0, 0, width, height);
  return {
    width,
    height,
    scene,
    samples,
    hasStencil,
    camera: renderer.xr.enabled ? viewingCamera(renderer, camera) : camera,
    viewport: buffer.viewport?.clone().floor() ?? whole,
    scissor: buffer.scissorTest ? buffer.scissor.clone().floor() : whole,
  };
}

/**
 * The part that the three WebGL passes share: the uniforms of shaders/pass.glsl, and the helper draws that fill its
 * textures.
 */
export class WebGLPass<Options extends NoirProperties = NoirProperties> extends PassState<
  WebGLRenderer,
  Options
> {
  readonly shaderUniforms: Record<string, IUniform> = {
    noirPass: { value: this.uniforms },
    noirInput: { value: null },
    noirOriginal: { value: null },
    noirPrimaries: liveUniform(() => this.encoding.uniforms),
    noirViews: liveUniform(() => this.views.texture),
    ...Object.fromEntries(
      steps.flatMap((step) => [
        [valuesOf(step), liveUniform(() => this.look.uniformsOf(step))],
        ...(step.texture ? [[textureOf(step), liveUniform(() => this.textureOf(step))]] : []),
      ]),
    ),
  };
  readonly blur = new WebGLBlur(this);
  protected readonly adaptive = new WebGLAdaptiveFormula(this);
  readonly outlines = new OutlinePart(webGLOutlines, this);
  protected readonly parts: PassPart<WebGLRenderer>[] = [this.adaptive, this.blur, this.outlines];

  constructor(options: Options) {
    super(options);
    Object.assign(this.shaderUniforms, {
      noirBlur: { value: this.blur.uniforms },
      noirBlurred: { value: this.blur.texture },
      noirGhostMap: liveUniform(() => this.outlines.ghostMap),
      noirDistanceMap: liveUniform(() => this.outlines.distanceMap),
    });
  }

  /** The recipe of the pass's own draw in this frame. */
  get drawRecipe(): Recipe {
    return this.recipe.with(this.source);
  }

  /** Updates the recipe and the uniforms for a draw that reads `buffer`. */
  update(
    renderer: WebGLRenderer,
    buffer: WebGLRenderTarget,
    encoding: Encoding,
    rendered: SceneSource,
  ): PassFrame<WebGLRenderer> {
    this.encoding = encoding;
    this.source = encoding.recipe;
    if (isPremultiplied(renderer)) this.source = this.source.with("premultiplied");
    if (!canDrawFloats(renderer)) this.source = this.source.with("byteBlur");
    if (buffer.texture.magFilter === NearestFilter) this.source = this.source.with("nearest");
    this.shaderUniforms.noirInput.value = buffer.texture;
    return this.beginFrame(renderer, describe(renderer, buffer, rendered));
  }

  /** Fills the textures that the pass's draw reads. Call it after `update`, with the texture that the look will read. */
  drawInputs(frame: PassFrame<WebGLRenderer>, input: Texture): void {
    this.shaderUniforms.noirInput.value = input;
    this.drawParts(frame);
  }
}
