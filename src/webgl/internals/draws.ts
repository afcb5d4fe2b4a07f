import type { Material, Object3D, Scene, Vector4, WebGLRenderer } from "three";

export interface DrawWatcher {
  /** `scene` is null for a shadow map. What it returns goes to `afterDraw`. */
  beforeDraw(object: Object3D, material: Material, scene: Scene | null): boolean;
  afterDraw(material: Material, wasPrepared: boolean): void;
  afterColorClear(): void;
}

/** Every draw, the background's too, passes through `renderBufferDirect` on the renderer instance. */
export function watchDraws(renderer: WebGLRenderer, watcher: DrawWatcher): void {
  const { renderBufferDirect, clear } = renderer;
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group): void => {
    const wasPrepared = watcher.beforeDraw(object, material, scene);
    renderBufferDirect.call(renderer, camera, scene, geometry, material, object, group);
    watcher.afterDraw(material, wasPrepared);
  };
  renderer.clear = (color = true, depth = true, stencil = true): void => {
    clear.call(renderer, color, depth, stencil);
    if (color) watcher.afterColorClear();
  };
}

type Vec4 = Vector4 | Float32Array;

interface Program {
  program: WebGLProgram;
  getUniforms(): { map: Record<string, { setValue(gl: WebGLRenderingContext, value: Vec4): void }> };
}

/** Makes three upload all uniforms at the next draw, even if that has the same material as the last. */
export function forgetProgram(renderer: WebGLRenderer): void {
  renderer.state.useProgram(null as never);
}

/**
 * three uploads nothing between two draws of one material. This writes a uniform straight to its program,
 * for a fraction of the cost of `forgetProgram`.
 */
export function uploadUniform(renderer: WebGLRenderer, material: Material, name: string, value: Vec4): void {
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: Program };
  if (!currentProgram || renderer.state.useProgram(currentProgram.program)) forgetProgram(renderer);
  else currentProgram.getUniforms().map[name]?.setValue(renderer.getContext(), value);
}
