import type { Camera, Material, PerspectiveCamera, WebGLRenderer } from "three";

export type Draw = WebGLRenderer["renderBufferDirect"];

/** Every draw, a background's and a shadow map's too, calls `renderBufferDirect` on the renderer instance. */
export function wrapDraws(renderer: WebGLRenderer, wrap: (draw: Draw) => Draw): void {
  renderer.renderBufferDirect = wrap(renderer.renderBufferDirect.bind(renderer));
}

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

export const materialId = (material: Material): number => (material as Material & { id: number }).id;

/**
 * three warns when a program has more textures than a fragment shader may. The intensities per instance are the
 * vertex shader's, which has units of its own, so one more is allowed.
 */
export function allowVertexTexture(renderer: WebGLRenderer, count: 1 | -1): void {
  renderer.capabilities.maxTextures += count;
}

export function hasReversedDepth(renderer: WebGLRenderer): boolean {
  return (renderer.state.buffers.depth as { getReversed?(): boolean }).getReversed?.() ?? false;
}

/** three reverses a camera's projection only in the middle of its first draw, which is too late for a region. */
export function settleProjection(renderer: WebGLRenderer, camera: Camera): void {
  if (!hasReversedDepth(renderer) || Reflect.get(camera, "reversedDepth") !== false) return;
  Object.assign(camera, { _reversedDepth: true });
  (camera as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
}
