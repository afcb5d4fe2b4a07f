import {
  HalfFloatType,
  type IUniform,
  type Texture,
  UnsignedByteType,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import blurStage from "../../../shaders/blur.frag?raw";
import reduceStage from "../../../shaders/reduce.frag?raw";
import { blurRecipeOf } from "../../core/passes/blur.js";
import type { PassState } from "../../core/passes/PassState.js";
import type { Recipe } from "../../core/Recipe.js";
import { withRenderTarget } from "../rendererState.js";
import { ScreenDraw } from "./ScreenDraw.js";

const createTarget = (): WebGLRenderTarget =>
  new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });

/** Makes the small, blurred copy of a frame that glow and structure read, in three draws. */
export class WebGLBlur {
  private readonly blurred = createTarget();
  private readonly halfway = createTarget();
  private readonly direction = new Vector2();
  private readonly reduce: ScreenDraw;
  private readonly blur: ScreenDraw;

  constructor(uniforms: Record<string, IUniform>) {
    this.reduce = new ScreenDraw(reduceStage, uniforms);
    this.blur = new ScreenDraw(blurStage, { ...uniforms, noirDirection: { value: this.direction } });
  }

  get texture(): Texture {
    return this.blurred.texture;
  }

  /** Blurs the frame. `source` has the parts that describe the frame's encoding. */
  render(renderer: WebGLRenderer, frame: Texture, source: Recipe, { recipe, blurSize }: PassState): void {
    const parts = blurRecipeOf(recipe);
    const { blurred, halfway } = this;
    if (source.has("byteBlur")) blurred.texture.type = halfway.texture.type = UnsignedByteType;
    blurred.setSize(blurSize.x, blurSize.y);
    halfway.setSize(blurSize.x, blurSize.y);
    withRenderTarget(renderer, blurred, () => {
      this.reduce.draw(renderer, frame, parts.with(source));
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
