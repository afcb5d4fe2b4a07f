import { Color, type WebGLRenderer } from "three";
import type { Fade } from "../../core/fades/Fade.js";
import { drawCeiling } from "../internals/destination.js";

/** A composer clears before it renders the scene, so before any hook of the scene. This greys such a clear. */
export class EarlierClear {
  /** The target (null for the canvas) that has been cleared and not drawn to since, and with what. */
  private target: unknown;
  private readonly color = new Color();
  private alpha = 0;
  private readonly scratch = new Color();

  constructor(private readonly renderer: WebGLRenderer) {
    // Clears from before we met the renderer went unseen, but one that has never rendered holds nothing else.
    if (renderer.info.render.frame === 0) this.note();
  }

  note(): void {
    this.target = this.renderer.getRenderTarget();
    this.renderer.getClearColor(this.color);
    this.alpha = this.renderer.getClearAlpha();
  }

  forget(): void {
    this.target = undefined;
  }

  /** Does nothing unless the current target holds the clear alone. */
  repeatInGrey(fade: Fade): void {
    const { renderer, color, scratch } = this;
    const clearsAgain = renderer.autoClear && renderer.autoClearColor;
    const isBlack = color.r + color.g + color.b === 0;
    if (clearsAgain || isBlack || fade.intensity === 0 || this.target !== renderer.getRenderTarget()) return;

    const alpha = renderer.getClearAlpha();
    renderer.getClearColor(scratch);
    fade.applyTo(color, drawCeiling(renderer));
    renderer.setClearColor(color, this.alpha);
    renderer.clear(true, false, false);
    renderer.setClearColor(scratch, alpha);
    this.forget();
  }
}
