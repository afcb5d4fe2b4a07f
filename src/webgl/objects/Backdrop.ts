import { type Camera, Color, type Scene, type WebGLRenderer } from "three";
import type { Fade } from "../../core/fades/Fade.js";
import { drawCeiling } from "../internals/destination.js";

/**
 * Greys the colour that a scene is cleared to. No shader runs for a clear, so a grey stands in for the
 * background or the clear colour while the scene renders.
 */
export class Backdrop {
  readonly #grey = new Color();
  #original = new Color();
  readonly #clearColor = new Color();
  /** The camera of the render in progress. A mirror may render the same scene inside it, with another. */
  #camera: Camera | undefined;
  #clearedBy: WebGLRenderer | undefined;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  begin(renderer: WebGLRenderer, camera: Camera, fade: Fade): void {
    // The same camera again means that the last render threw before its end.
    this.end(camera);
    const scene = this.#scene;
    const grey = this.#grey;
    const background = scene.background as Color | null;
    if (this.#camera || fade.intensity === 0 || (background && !background.isColor)) return;

    this.#camera = camera;
    this.#original = background ?? renderer.getClearColor(this.#clearColor);
    fade.applyTo(grey.copy(this.#original), drawCeiling(renderer));
    if (background) {
      scene.background = grey;
    } else {
      renderer.setClearColor(grey, renderer.getClearAlpha());
      this.#clearedBy = renderer;
    }
  }

  end(camera: Camera): void {
    if (camera !== this.#camera) return;
    if (this.#scene.background === this.#grey) this.#scene.background = this.#original;
    this.#clearedBy?.setClearColor(this.#original, this.#clearedBy.getClearAlpha());
    this.#camera = this.#clearedBy = undefined;
  }
}
