import type {
  Camera,
  Mesh,
  Object3D,
  ShaderMaterial,
  Texture,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { SceneSource } from "../../core/passes/ViewportTable.js";
import { listen } from "./hooks.js";

// A composer does not tell a pass what its input contains. This follows the renders that fill each buffer.

interface BufferContents extends SceneSource {
  /** Whether an `OutputPass` has already encoded the colour for the display. */
  isEncoded: boolean;
}

const contents = /* @__PURE__ */ new WeakMap<Texture, BufferContents>();
const watched = /* @__PURE__ */ new WeakSet<WebGLRenderer>();

export const contentsOf = (texture: Texture): BufferContents | undefined => contents.get(texture);

const isOutputShader = ({ name }: { name: string }): boolean =>
  name === "OutputShader" || name === "GammaCorrectionShader";

/** three's passes render a mesh by itself, and postprocessing's render a scene with one unculled mesh that ignores depth. */
function screenMaterialOf(scene: Object3D): ShaderMaterial | undefined {
  const mesh = ("isScene" in scene && scene.children.length === 1 ? scene.children[0] : scene) as Mesh<
    never,
    ShaderMaterial
  >;
  return mesh.material?.uniforms && (mesh === scene || (!mesh.frustumCulled && !mesh.material.depthTest))
    ? mesh.material
    : undefined;
}

function recordRender({ texture, samples }: WebGLRenderTarget, scene: Object3D, camera: Camera): void {
  const material = screenMaterialOf(scene);
  if (!material) {
    contents.set(texture, { scene, camera, samples, isEncoded: false });
  } else if (!material.transparent) {
    const inputs = Object.values(material.uniforms).flatMap(({ value }) => contents.get(value) ?? []);
    const isEncoded = isOutputShader(material) || inputs.some((input) => input.isEncoded);
    contents.set(texture, { ...(inputs[0] ?? { scene: null, camera: null, samples }), isEncoded });
  }
}

/** Starts following a renderer's buffers, and returns whether it had been following them already. */
export function watchBuffers(renderer: WebGLRenderer): boolean {
  if (watched.has(renderer)) return true;
  watched.add(renderer);
  listen(renderer, "render", (render) => (scene, camera) => {
    render(scene, camera);
    const target = renderer.getRenderTarget();
    if (target?.texture) recordRender(target, scene, camera);
  });
  return false;
}

/**
 * Tells whether an `OutputPass` has filled a pass's input, in the first frame, whose earlier renders went unseen. The last
 * render must have been a full-screen triangle, and the `OutputPass` must have drawn it, unless no pass follows.
 */
export function followsOutputPass(renderer: WebGLRenderer, isLastPass: boolean): boolean {
  const { programs, render, autoReset } = renderer.info;
  const gl = renderer.getContext();
  const current = gl.getParameter(gl.CURRENT_PROGRAM);
  const hasRun = (programs ?? []).some(
    (each) => isOutputShader(each) && (isLastPass || each.program === current),
  );
  return hasRun && (render.triangles === 1 || !autoReset);
}
