import {
  BlendFunction,
  BloomEffect,
  Effect,
  EffectComposer,
  EffectPass,
  RenderPass,
  ToneMappingEffect,
  ToneMappingMode,
} from "postprocessing";
import { type Camera, HalfFloatType, type Scene, Vector2, type WebGLRenderer } from "three";
import type { NoirOptions } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import type { Bloom } from "../settings/settings.js";

/**
 * A composer premultiplies linear light, and a canvas encoded values. Bloom also adds light beyond a pixel's alpha. A screen
 * shows that, but a PNG can hold it only with alpha to match.
 */
const toCanvas = `void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  float alpha = clamp(inputColor.a, 1e-5, 1.0);
  vec3 covered = min(inputColor.rgb, alpha);
  vec3 shown = alpha * sRGBTransferOETF(vec4(covered / alpha, 1.0)).rgb + sRGBTransferOETF(vec4(inputColor.rgb - covered, 1.0)).rgb;
  outputColor = sRGBTransferEOTF(vec4(shown, min(max(max(inputColor.a, shown.r), max(shown.g, shown.b)), 1.0)));
}`;

/**
 * A bloom's radius is in its own pixels. With the same number of them at any size, a large save has the screen's glow.
 */
class SteadyBloom extends BloomEffect {
  override setSize(width: number, height: number): void {
    const scale = 768 / Math.max(width, height);
    super.setSize(Math.ceil(scale * width), Math.ceil(scale * height));
  }
}

/** `NoirEffect` after bloom and tone mapping. */
export class BloomComposer {
  private readonly composer: EffectComposer;
  private readonly noir = new NoirEffect();
  private readonly size = new Vector2();

  constructor(
    private readonly renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    multisampling: number,
    readonly bloom: Bloom,
  ) {
    // postprocessing ignores the renderer's tone mapping, so it takes an effect.
    const toneMapping = bloom.isToneMapped
      ? [new ToneMappingEffect({ mode: ToneMappingMode.ACES_FILMIC })]
      : [];
    this.composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType, multisampling });
    this.composer.addPass(new RenderPass(scene, camera));
    this.composer.addPass(new EffectPass(camera, new SteadyBloom(bloom.options), ...toneMapping));
    const last = new Effect("ToCanvas", toCanvas, { blendFunction: BlendFunction.SRC });
    this.composer.addPass(new EffectPass(camera, this.noir, last));
  }

  render(options: NoirOptions): void {
    const { renderer, composer, size } = this;
    this.noir.setValues(options);
    renderer.getSize(size);
    composer.setSize(size.x, size.y, false);
    // The composer clears for itself, but the other modes share this renderer.
    renderer.autoClear = false;
    composer.render();
    renderer.autoClear = true;
  }

  dispose(): void {
    this.composer.dispose();
  }
}
