import { Color, NoToneMapping, type Renderer, type RenderTarget } from "three/webgpu";
import { Encoding } from "../core/Encoding.js";
import { maxHalfFloat } from "../core/srgb.js";
import { outputColorSpaceOf } from "./internals/pipelines.js";
import { drawsToCanvas, hasHDRCanvas, standsInForCanvas } from "./internals/targets.js";
import { isInvertible } from "./nodes/inverseToneMapping.js";

/** Returns the largest useful output value. It is 1 for a canvas without HDR or tone mapping. */
export function drawMaxValue(renderer: Renderer): number {
  const isClipped =
    renderer.toneMapping === NoToneMapping && drawsToCanvas(renderer) && !hasHDRCanvas(renderer);
  return isClipped ? 1 : maxHalfFloat;
}

/**
 * Returns the encoding of a material's output to a target. three draws directly to the screen only when no conversion
 * is needed.
 */
export function encodingOf(renderer: Renderer, target: RenderTarget | null): Encoding {
  if (!target || target === renderer.getOutputRenderTarget()) return Encoding.display;
  const isToneMapped = standsInForCanvas(target) && isInvertible(renderer.toneMapping);
  return Encoding.working(outputColorSpaceOf(renderer), isToneMapped ? renderer.toneMapping : NoToneMapping);
}

/** Binds a render target while `draw` runs, and restores the previous one even if `draw` throws. */
export function withRenderTarget<Result>(
  renderer: Renderer,
  target: RenderTarget,
  draw: () => Result,
): Result {
  const previous = renderer.getRenderTarget();
  const face = renderer.getActiveCubeFace();
  const level = renderer.getActiveMipmapLevel();
  renderer.setRenderTarget(target);
  try {
    return draw();
  } finally {
    renderer.setRenderTarget(previous, face, level);
  }
}

export const isOnScreen = (renderer: Renderer): boolean => renderer.isOutputTarget;

const clearColor = new Color();

/** Calls `draw` with a clear colour of transparent black. */
export function withZeroClearColor(renderer: Renderer, draw: () => void): void {
  const [color, alpha] = [renderer.getClearColor(clearColor as never).clone(), renderer.getClearAlpha()];
  renderer.setClearColor(0, 0);
  try {
    draw();
  } finally {
    renderer.setClearColor(color, alpha);
  }
}
