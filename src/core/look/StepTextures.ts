import type { Texture } from "three";
import type { TextureSource } from "../steps/Step.js";

/**
 * The textures that steps sample, each created on first use. They are not global, because a texture keeps the renderers
 * that used it alive.
 */
export class StepTextures {
  /** The number of live handles that have drawn with these textures. */
  userCount = 0;
  private readonly textures = new Map<TextureSource, Texture>();

  of(source: TextureSource | undefined): Texture | null {
    if (typeof source !== "function") return source ?? null;
    if (!this.textures.has(source)) this.textures.set(source, source());
    return this.textures.get(source) as Texture;
  }

  dispose(): void {
    for (const texture of this.textures.values()) texture.dispose();
    this.textures.clear();
  }
}

/** Counts one handle as a user of each renderer's step textures. The last user to be released disposes of them. */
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
