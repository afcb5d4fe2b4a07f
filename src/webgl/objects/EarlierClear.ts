import { Color, type WebGLRenderer } from "three";
import type { Fade } from "../../core/fades/Fade.js";
import { drawCeiling } from "../internals/destination.js";

/** A composer clears before it renders the scene, so before any hook of the scene. This greys such a clear. */
export class EarlierClear {
  /** The target (null for the canvas) that has been cleared and not drawn to since, and with what. */
  #target: unknown;
  readonly #color = new Color();
  #alpha = 0;
  readonly #scratch = new Color();
  readonly #renderer: WebGLRenderer;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    // Clears from before we met the renderer went unseen, but one that has never rendered holds nothing else.
    if (renderer.info.render.frame === 0) this.note();
  }

  note(): void {
    this.#target = this.#renderer.getRenderTarget();
    this.#renderer.getClearColor(this.#color);
    this.#alpha = this.#renderer.getClearAlpha();
  }

  forget(): void {
    this.#target = undefined;
  }

  /** Does nothing unless the current target holds the clear alone. */
  repeatInGrey(fade: Fade): void {
    const renderer = this.#renderer;
    const color = this.#color;
    const scratch = this.#scratch;
    const clearsAgain = renderer.autoClear && renderer.autoClearColor;
    const isBlack = color.r + color.g + color.b === 0;
    if (clearsAgain || isBlack || fade.intensity === 0 || this.#target !== renderer.getRenderTarget()) return;

    const alpha = renderer.getClearAlpha();
    renderer.getClearColor(scratch);
    fade.applyTo(color, drawCeiling(renderer));
    renderer.setClearColor(color, this.#alpha);
    renderer.clear(true, false, false);
    renderer.setClearColor(scratch, alpha);
    this.forget();
  }
}
