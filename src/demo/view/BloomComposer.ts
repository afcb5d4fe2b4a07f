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
import { type Camera, HalfFloatType, NoToneMapping, type Scene, Vector2, type WebGLRenderer } from "three";
import type { NoirOptions } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";
import { bloom } from "../settings/settings.js";

/** Bloom adds light where there is little alpha. A screen shows that, but a PNG can hold it only with alpha to match. */
const coverGlow = `void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  vec3 shown = sRGBTransferOETF(inputColor).rgb;
  outputColor = vec4(inputColor.rgb, min(max(max(inputColor.a, shown.r), max(shown.g, shown.b)), 1.0));
}`;

/** `NoirEffect` after bloom and tone mapping. It has a pass of its own, so that its glow sees what they made. */
export class BloomComposer {
  private readonly composer: EffectComposer;
  private readonly noir = new NoirEffect();
  private readonly size = new Vector2();

  constructor(
    private readonly renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    multisampling: number,
  ) {
    // postprocessing ignores the renderer's tone mapping, so it takes an effect.
    const isToneMapped = renderer.toneMapping !== NoToneMapping;
    const toneMapping = isToneMapped ? [new ToneMappingEffect({ mode: ToneMappingMode.ACES_FILMIC })] : [];
    this.composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType, multisampling });
    this.composer.addPass(new RenderPass(scene, camera));
    this.composer.addPass(new EffectPass(camera, new BloomEffect(bloom), ...toneMapping));
    const cover = new Effect("CoverGlow", coverGlow, { blendFunction: BlendFunction.SRC });
    this.composer.addPass(new EffectPass(camera, this.noir, cover));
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
