import { NoToneMapping, type Renderer, type RenderTarget } from "three/webgpu";
import { maxHalfFloat } from "../core/srgb.js";
import { drawsToCanvas } from "./internals/targets.js";

/** The canvas shows nothing above white, unless the renderer's tone mapping brings it down. */
export function drawMaxValue(renderer: Renderer): number {
  return renderer.toneMapping === NoToneMapping && drawsToCanvas(renderer) ? 1 : maxHalfFloat;
}

/** Binds a target while `draw` runs, and then the one that was bound, also after a throw. */
export function withRenderTarget(renderer: Renderer, target: RenderTarget, draw: () => void): void {
  const previous = renderer.getRenderTarget();
  const face = renderer.getActiveCubeFace();
  const level = renderer.getActiveMipmapLevel();
  renderer.setRenderTarget(target);
  try {
    draw();
  } finally {
    renderer.setRenderTarget(previous, face, level);
  }
}
