import type { Camera, Object3D, RenderTarget } from "three";
import { addHook } from "../internals/hookTable.js";

/**
 * Silences what objects' hooks ask of a renderer during the outlines' render. The hooks must run, since they may set
 * uniforms, but a mirror must not redraw or clear its own target.
 */
export class HookMuting {
  /** The camera and the target of the outlines' render, while that render is in progress. */
  private current: { camera: Camera; target: RenderTarget } | undefined;

  constructor(renderer: { getRenderTarget(): unknown }) {
    addHook<(scene: Object3D, camera: Camera) => void>(renderer, "render", (render) => (scene, camera) => {
      if (!this.current || camera === this.current.camera) render(scene, camera);
    });
    addHook<(...buffers: boolean[]) => void>(renderer, "clear", (clear) => (...buffers) => {
      if (!this.current || renderer.getRenderTarget() === this.current.target) clear(...buffers);
    });
  }

  get isMuted(): boolean {
    return this.current !== undefined;
  }

  /** Calls `render`, in which only renders with this camera and clears of this target take place. */
  muteDuring(camera: Camera, target: RenderTarget, render: () => void): void {
    this.run({ camera, target }, render);
  }

  /** Calls `draw` with nothing muted. three converts an environment map in the first draw that uses it, and only once. */
  unmuteDuring(draw: () => void): void {
    this.run(undefined, draw);
  }

  private run(state: typeof this.current, callback: () => void): void {
    const outer = this.current;
    this.current = state;
    try {
      callback();
    } finally {
      this.current = outer;
    }
  }
}
