import type { Texture } from "three";
import type { Step } from "../steps/Step.js";

/** The textures that steps read, each made at its first use. A texture holds the renderers that drew it, so none is global. */
export class StepTextures {
  /** How many handles have drawn with them and have not been disposed of. */
  userCount = 0;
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

/** One handle's share in the textures of each renderer that draws it. The last to leave frees them. */
export class TextureUser {
  private readonly held: WeakRef<StepTextures>[] = [];

  hold(textures: StepTextures): void {
    if (this.held.some((each) => each.deref() === textures)) return;
    this.held.push(new WeakRef(textures));
    textures.userCount++;
  }

  release(): void {
    for (const textures of this.held.splice(0).map((each) => each.deref())) {
      if (textures && --textures.userCount === 0) textures.dispose();
    }
  }
}
