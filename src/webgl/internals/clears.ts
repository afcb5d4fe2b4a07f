import { Vector4, type WebGLRenderer } from "three";

/** Hears each clear of colour, and can repeat it in another colour. The renderer's clear colour is left alone. */
export class ClearWatcher {
  /** What GL clears to. It is not always the renderer's clear colour, nor in the target's colour space. */
  readonly color = new Vector4();
  private readonly clear: WebGLRenderer["clear"];
  private setColor!: (color: Vector4) => void;

  /** Every clear calls `clear` on the renderer instance. */
  constructor(
    private readonly renderer: WebGLRenderer,
    onClear: (clearsDepth: boolean) => void,
  ) {
    this.clear = renderer.clear.bind(renderer);
    renderer.clear = (color = true, depth = true, stencil = true): void => {
      this.clear(color, depth, stencil);
      if (color) onClear(depth);
    };
  }

  /** All clear colours pass through `state.buffers.color.setClear`. A restored context has a new `state`. */
  watchState(): void {
    const gl = this.renderer.getContext();
    const buffer = this.renderer.state.buffers.color;
    const { setClear } = buffer;
    this.color.fromArray(gl.getParameter(gl.COLOR_CLEAR_VALUE) ?? [0, 0, 0, 0]);
    this.setColor = ({ x, y, z, w }) => setClear.call(buffer, x, y, z, w, false);
    buffer.setClear = (r, g, b, alpha, premultiply): void => {
      setClear.call(buffer, r, g, b, alpha, premultiply);
      const factor = premultiply ? alpha : 1;
      this.color.set(r * factor, g * factor, b * factor, alpha);
    };
  }

  clearTo(color: Vector4): void {
    this.renderer.state.buffers.color.setMask(true);
    this.setColor(color);
    this.clear(true, false, false);
    this.setColor(this.color);
  }
}
