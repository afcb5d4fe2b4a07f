import type { Material, Object3D, WebGLRenderer } from "three";
import { hasNoHooks, hasRenderHook } from "../../core/internals/renderHooks.js";
import { sourceOf } from "../../core/internals/standIns.js";
import { listen } from "../internals/hooks.js";

/** A ghost is drawn with its material's own program, so that it compiles nothing. This gives the draw its stand-in's GL state. */
export class StandInState {
  /** The stand-in whose state is still set, and whether that was for a mirrored object. */
  private current: Material | undefined;
  private isMirrored = false;

  constructor(renderer: WebGLRenderer, draw: { object?: Object3D; material?: Material }) {
    listen(renderer, "state.setMaterial", (set) => (material, isMirrored, planeCount) => {
      const { object, material: drawn } = draw;
      const standIn = drawn !== material && drawn && sourceOf(drawn) === material ? drawn : undefined;
      // Reading a stand-in is slow, and without hooks nothing can change its state between two draws.
      const isRepeatable =
        standIn && object && hasNoHooks(object) && (standIn === this.current || !hasRenderHook(material));
      if (!isRepeatable || standIn !== this.current || isMirrored !== this.isMirrored)
        set(standIn ?? material, isMirrored, planeCount);
      this.current = isRepeatable ? standIn : undefined;
      this.isMirrored = isMirrored;
    });
  }

  /** Call it when three may have changed the state by other means. */
  invalidate(): void {
    this.current = undefined;
  }
}
