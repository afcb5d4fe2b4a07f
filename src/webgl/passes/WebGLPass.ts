import {
  type Camera,
  type IUniform,
  type Texture,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { FrameSampler, Sample } from "../../core/adaptive/AdaptiveFormula.js";
import { createNoiseTexture } from "../../core/look/grain.js";
import type { NoirProperties } from "../../core/look/options.js";
import { needsWebGL } from "../../core/messages.js";
import { PassState } from "../../core/passes/PassState.js";
import type { PassInput } from "../../core/passes/Views.js";
import { isNodeRenderer } from "../../core/renderers.js";
import { liveUniform } from "../liveUniform.js";
import { WebGLBlur } from "./WebGLBlur.js";
import { WebGLSampler } from "./WebGLSampler.js";

export function requireWebGL(renderer: unknown, piece: string): void {
  if (isNodeRenderer(renderer)) throw new TypeError(`three-noir: ${needsWebGL(piece, "noir")}`);
}

/** What the three WebGL passes share: the uniforms of shaders/pass.glsl, and the small draws that feed them. */
export class WebGLPass implements FrameSampler {
  readonly state: PassState;
  readonly uniforms: Record<string, IUniform>;
  private sampler: WebGLSampler | undefined;
  private blur: WebGLBlur | undefined;

  // The frame being updated.
  private renderer!: WebGLRenderer;
  private source!: Texture;
  private sourceIsLinear = true;
  private readonly input: PassInput = {
    width: 1,
    height: 1,
    camera: null,
    viewport: new Vector4(),
    scissor: new Vector4(),
  };

  constructor(options: NoirProperties) {
    const state = new PassState(options);
    this.state = state;
    this.uniforms = {
      noirLook: { value: state.look.uniforms.data },
      noirInput: { value: state.input.data },
      noirFormula: { value: state.formula.data },
      noirViews: liveUniform(() => state.views.texture),
      noirNoiseTexture: { value: null },
      noirBlurred: { value: null },
    };
  }

  /** Call it before each draw of `buffer`. The scene lies in the buffer's own viewport and scissor. */
  update(renderer: WebGLRenderer, buffer: WebGLRenderTarget, isLinear: boolean, camera: Camera | null): void {
    const { state, uniforms } = this;
    this.renderer = renderer;
    this.source = buffer.texture;
    this.sourceIsLinear = isLinear;
    state.update(this.describe(buffer, camera), this);

    if (state.options.grain > 0) uniforms.noirNoiseTexture.value ??= createNoiseTexture();
    if (!this.blur) {
      // Ahead of need, so that a tween of the glow from 0 does not stall.
      this.blur = new WebGLBlur(uniforms);
      this.blur.compile(renderer, this.source, isLinear);
    }
    if (state.needsBlur) {
      uniforms.noirBlurred.value = this.blur.render(renderer, this.source, isLinear, state.cellCount);
    }
  }

  read(): Promise<Sample> {
    this.sampler ??= new WebGLSampler(this.uniforms);
    return this.sampler.read(this.renderer, this.source, this.sourceIsLinear);
  }

  dispose(): void {
    this.state.dispose();
    this.sampler?.dispose();
    this.blur?.dispose();
    this.blur = undefined;
    this.uniforms.noirNoiseTexture.value?.dispose();
    this.uniforms.noirBlurred.value = null;
  }

  private describe(
    { width, height, viewport, scissor, scissorTest }: WebGLRenderTarget,
    camera: Camera | null,
  ): PassInput {
    const { input, renderer } = this;
    const { xr } = renderer;
    input.width = width;
    input.height = height;
    input.camera = xr.enabled && xr.isPresenting ? xr.getCamera() : camera;
    input.scissor.set(0, 0, width, height);
    input.viewport.copy(viewport ?? input.scissor);
    if (scissorTest) input.scissor.copy(scissor);
    return input;
  }
}
