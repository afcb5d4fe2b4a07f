import type { IUniform, Material, Object3D, Scene, WebGLRenderer } from "three";

export interface DrawWatcher {
  /** `scene` is null for a shadow map. */
  beforeDraw(object: Object3D, material: Material, scene: Scene | null): void;
  afterDraw(material: Material): void;
  afterColorClear(): void;
}

/** Every draw, the background's too, passes through `renderBufferDirect` on the renderer instance. */
export function watchDraws(renderer: WebGLRenderer, watcher: DrawWatcher): void {
  const { renderBufferDirect, clear } = renderer;
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group): void => {
    watcher.beforeDraw(object, material, scene);
    renderBufferDirect.call(renderer, camera, scene, geometry, material, object, group);
    watcher.afterDraw(material);
  };
  renderer.clear = (color = true, depth = true, stencil = true): void => {
    clear.call(renderer, color, depth, stencil);
    if (color) watcher.afterColorClear();
  };
}

interface Program {
  program: WebGLProgram;
  getUniforms(): { setValue(gl: WebGLRenderingContext, name: string, value: unknown): void };
}

/** Makes three upload all uniforms at the next draw, even if that has the same material as the last. */
export function forgetProgram(renderer: WebGLRenderer): void {
  renderer.state.useProgram(null as never);
}

/**
 * three uploads nothing between two draws of one material. This writes the named uniforms straight to its
 * program, for a fraction of the cost of `forgetProgram`.
 */
export function uploadUniforms(
  renderer: WebGLRenderer,
  material: Material,
  uniforms: Record<string, IUniform>,
  names: readonly string[],
): void {
  const { currentProgram } = renderer.properties.get(material) as { currentProgram?: Program };
  if (!currentProgram || renderer.state.useProgram(currentProgram.program)) {
    forgetProgram(renderer);
    return;
  }
  const table = currentProgram.getUniforms();
  const gl = renderer.getContext();
  for (let i = 0; i < names.length; i++) table.setValue(gl, names[i], uniforms[names[i]].value);
}
