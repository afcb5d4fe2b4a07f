import {
  BloomEffect,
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

/** `NoirEffect` after bloom and tone mapping, in one `postprocessing` pass. */
export class BloomHost {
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
    this.composer.addPass(new EffectPass(camera, new BloomEffect(bloom), ...toneMapping, this.noir));
  }

  render(options: NoirOptions): void {
    const { renderer, composer, size } = this;
    Object.assign(this.noir, options);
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
