import {
  HalfFloatType,
  type Texture,
  UnsignedByteType,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import blurStage from "../../../shaders/blur.frag?raw";
import reduceStage from "../../../shaders/reduce.frag?raw";
import { Blur, blurRecipeOf } from "../../core/passes/blur.js";
import { withRenderTarget } from "../rendererState.js";
import type { PassShaders } from "./ScreenDraw.js";
import { ScreenDraw } from "./ScreenDraw.js";

const createTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Makes the small, blurred copy of a frame that glow and structure read, in three draws. */
export class WebGLBlur extends Blur<WebGLRenderer> {
  private readonly blurred = createTarget();
  private readonly halfway = createTarget();
  private readonly direction = new Vector2();
  private readonly reduce: ScreenDraw;
  private readonly blur: ScreenDraw;

  constructor(private readonly pass: PassShaders) {
    super();
    const uniforms = { ...pass.shaderUniforms, noirBlur: { value: this.uniforms } };
    this.reduce = new ScreenDraw(reduceStage, uniforms);
    this.blur = new ScreenDraw(blurStage, { ...uniforms, noirDirection: { value: this.direction } });
  }

  get texture(): Texture {
    return this.blurred.texture;
  }

  protected render(renderer: WebGLRenderer): void {
    const { recipe, source, shaderUniforms } = this.pass;
    const parts = blurRecipeOf(recipe);
    const { blurred, halfway } = this;
    if (source.has("byteBlur")) blurred.texture.type = halfway.texture.type = UnsignedByteType;
    blurred.setSize(this.size.x, this.size.y);
    halfway.setSize(this.size.x, this.size.y);
    withRenderTarget(renderer, blurred, () => {
      this.reduce.draw(renderer, shaderUniforms.noirInput.value, parts.with(source));
      renderer.setRenderTarget(halfway);
      this.direction.set(1, 0);
      this.blur.draw(renderer, blurred.texture, parts);
      renderer.setRenderTarget(blurred);
      this.direction.set(0, 1);
      this.blur.draw(renderer, halfway.texture, parts);
    });
  }

  dispose(): void {
    for (const part of [this.blurred, this.halfway, this.reduce, this.blur]) part.dispose();
  }
}
