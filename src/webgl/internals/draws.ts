import {
  BasicDepthPacking,
  type Camera,
  type Material,
  type MeshDepthMaterial,
  type MeshDistanceMaterial,
  type PerspectiveCamera,
  type WebGLRenderer,
} from "three";
import type { DepthFormat } from "../../core/passes/edges.js";

interface Program {
  program: WebGLProgram;
  getUniforms(): { map: Record<string, { setValue(gl: WebGLRenderingContext, value: unknown): void }> };
}

/** Makes three upload all uniforms at the next draw, even if that has the same material as the last. */
export function forceUniformUpload(renderer: WebGLRenderer): void {
  renderer.state.useProgram(null as never);
}

/**
 * three uploads nothing between two draws of one material. This writes a uniform straight to its program,
 * for a fraction of the cost of `forceUniformUpload`. It cannot bind a texture.
 */
export function uploadUniform(
  renderer: WebGLRenderer,
  material: Material,
  name: string,
  value: unknown,
): void {
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: Program };
  if (!currentProgram || renderer.state.useProgram(currentProgram.program)) forceUniformUpload(renderer);
  else currentProgram.getUniforms().map[name]?.setValue(renderer.getContext(), value);
}

/**
 * three warns when a program has more textures than a fragment shader may. The intensities per instance are the
 * vertex shader's, which has units of its own, so one more is allowed.
 */
export function allowVertexTexture(renderer: WebGLRenderer, count: number): void {
  renderer.capabilities.maxTextures += count;
}

/** The depths that a camera's projection gives where `gl_FragCoord.z` is 0, and where it is 1. */
export function depthRangeOf(renderer: WebGLRenderer, camera: Camera | null): [number, number] {
  if (!(renderer.state.buffers.depth as { getReversed?(): boolean }).getReversed?.()) return [-1, 1];
  // three reverses a projection only in the middle of its first draw.
  return camera && Reflect.get(camera, "reversedDepth") ? [0, 1] : [1, -1];
}

export function depthFormatOf(renderer: WebGLRenderer, camera: PerspectiveCamera | null): DepthFormat {
  const logarithm = { exponent: Math.log2((camera?.far ?? 2000) + 1), offset: 1 };
  return {
    range: depthRangeOf(renderer, camera),
    logarithm: renderer.capabilities.logarithmicDepthBuffer ? logarithm : undefined,
  };
}

/** Such a material packs a number into its colour. */
export function isDataMaterial(material: Material): boolean {
  const { isMeshDepthMaterial, depthPacking } = material as Partial<MeshDepthMaterial>;
  return isMeshDepthMaterial
    ? depthPacking !== BasicDepthPacking
    : (material as MeshDistanceMaterial).isMeshDistanceMaterial === true;
}
