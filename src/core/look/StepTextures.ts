import type { Texture } from "three";
import type { Step } from "../steps/Step.js";

/** The textures that steps read, each made at its first use. A texture holds the renderers that drew it, so none is global. */
export class StepTextures {
  private readonly textures = new Map<Step, Texture>();

  /** For a step that has a texture. */
  of(step: Step): Texture {
    const texture = this.textures.get(step) ?? (step.createTexture?.() as Texture);
    this.textures.set(step, texture);
    return texture;
  }

  dispose(): void {
    for (const texture of this.textures.values()) texture.dispose();
    this.textures.clear();
  }
}
