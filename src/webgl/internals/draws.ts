import {
  BasicDepthPacking,
  type Camera,
  type Material,
  type MeshDepthMaterial,
  type MeshDistanceMaterial,
  type WebGLRenderer,
} from "three";

interface Program {
  program: WebGLProgram;
  getUniforms(): { map: Record<string, { setValue(gl: WebGLRenderingContext, value: unknown): void }> };
}

/** Makes three upload all uniforms at the next draw, even if that has the same material as the last. */
export function forceUniformUpload(renderer: WebGLRenderer): void {
  renderer.state.useProgram(null as never);
}

/**
 * Uploads one uniform between two draws of the same material, where three uploads none. It is much cheaper than
 * `forceUniformUpload`, but cannot bind a texture.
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
 * Adjusts the limit at which three warns about texture units. Per-instance intensities are read by the vertex shader,
 * which has its own units.
 */
export function allowVertexTexture(renderer: WebGLRenderer, count: number): void {
  renderer.capabilities.maxTextures += count;
}

export const isDepthReversed = ({ state }: WebGLRenderer): boolean =>
  (state.buffers.depth as { getReversed?(): boolean }).getReversed?.() ?? false;

/** Returns the NDC depths at a `gl_FragCoord.z` of 0 and of 1. */
export function depthRangeOf(renderer: WebGLRenderer, camera: Camera | null): [number, number] {
  if (!isDepthReversed(renderer)) return [-1, 1];
  // three reverses a camera's projection only during its first draw.
  return camera && Reflect.get(camera, "reversedDepth") ? [0, 1] : [1, -1];
}

/** Tells whether a material packs a depth or a distance into its colour. */
export function isDataMaterial(material: Material): boolean {
  const { isMeshDepthMaterial, depthPacking } = material as Partial<MeshDepthMaterial>;
  return isMeshDepthMaterial
    ? depthPacking !== BasicDepthPacking
    : (material as MeshDistanceMaterial).isMeshDistanceMaterial === true;
}
