import type { IUniform, Material, WebGLRenderer } from "three";
import type { Shader } from "./programs.js";

type Uniforms = Record<string, IUniform>;

/**
 * Runs a material's `onBeforeCompile` on the shader of its stand-in. Users keep the last shader that their hook was given, and
 * update its uniforms, so both shaders must share the uniforms that the hook adds.
 */
export function compileLikeSource(source: Material, shader: Shader, renderer: WebGLRenderer): void {
  const builtIn = { ...shader.uniforms };
  source.onBeforeCompile(shader, renderer);
  // three replaces a material's uniforms whenever it compiles another program for it.
  const state = renderer.properties.get(source) as { uniforms?: Uniforms };
  const ofSource = (): Uniforms | undefined => state.uniforms;
  if ("isShaderMaterial" in source) return;

  for (const [name, added] of Object.entries(shader.uniforms)) {
    if (added === builtIn[name]) continue;
    const shared = ofSource() ?? {};
    // The hook has just made this uniform anew, and the user may have changed the first one's value since.
    if (shared[name] && shared[name] !== added) Reflect.set(added, "value", shared[name].value);
    shared[name] = added;
    Object.defineProperty(shader.uniforms, name, {
      get: (): IUniform => ofSource()?.[name] ?? added,
      set: (uniform: IUniform): void => void Object.assign(ofSource() ?? {}, { [name]: uniform }),
    });
  }
}
