import {
  NoToneMapping,
  type PerspectiveCamera,
  type Renderer,
  type RenderTarget,
  WebGPUCoordinateSystem,
} from "three/webgpu";
import { Encoding } from "../core/Encoding.js";
import type { DepthFormat } from "../core/passes/edges.js";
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

export const isOnScreen = (renderer: Renderer): boolean => renderer.getRenderTarget() === null;

export function depthFormatOf(renderer: Renderer, camera: PerspectiveCamera | null): DepthFormat {
  const startsAtZero = renderer.coordinateSystem === WebGPUCoordinateSystem || camera?.reversedDepth;
  const logarithm = { exponent: camera ? Math.log2(camera.far / Math.max(camera.near, 1e-6)) : 1, offset: 0 };
  return {
    range: [startsAtZero ? 0 : -1, 1],
    logarithm: renderer.logarithmicDepthBuffer ? logarithm : undefined,
  };
}
