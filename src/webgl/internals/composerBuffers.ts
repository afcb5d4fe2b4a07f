import type {
  Camera,
  Mesh,
  Object3D,
  ShaderMaterial,
  Texture,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type Material, NoBlending, NormalBlending, type Scene } from "three";
import { onEveryRenderer } from "../../core/internals/renderHooks.js";
import { isNodeRenderer } from "../../core/messages.js";
import { drawsOver } from "../../core/passes/drawsOver.js";
import type { SceneSource } from "../../core/passes/ViewportTable.js";
import { perRenderer } from "../../core/perRenderer.js";
import { listen, onDrawLists } from "./hooks.js";

// A composer does not tell a pass what its input contains. This follows the picture from buffer to buffer, by one rule:
// a buffer holds whatever was first drawn after it was last cleared or overwritten. What is blended over that, such as
// an overlay or ambient occlusion, changes neither its scene nor its encoding.

interface BufferContents extends SceneSource {
  /** Whether an `OutputPass` has already encoded the colour for the display. */
  isEncoded: boolean;
}

const contents = /* @__PURE__ */ new WeakMap<Texture, BufferContents>();

/** Returns what is known of a buffer from its own settings alone. */
const unknownContentsOf = ({ samples, stencilBuffer }: WebGLRenderTarget): BufferContents => ({
  scene: null,
  camera: null,
  samples,
  hasStencil: stencilBuffer,
  isEncoded: false,
});

export const contentsOf = (buffer: WebGLRenderTarget): BufferContents =>
  contents.get(buffer.texture) ?? unknownContentsOf(buffer);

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

const overwrites = ({ blending, transparent }: Material): boolean =>
  blending === NoBlending || (blending === NormalBlending && !transparent);

function recordRender(buffer: WebGLRenderTarget, scene: Object3D, camera: Camera): void {
  const { texture } = buffer;
  const material = screenMaterialOf(scene);
  if (contents.has(texture) && !(material ? overwrites(material) : (scene as Scene).background)) return;
  if (!material) {
    contents.set(texture, { ...unknownContentsOf(buffer), scene, camera });
    return;
  }
  const inputs = Object.values(material.uniforms).flatMap(({ value }) => contents.get(value) ?? []);
  const isEncoded = isOutputShader(material) || inputs.some((input) => input.isEncoded);
  contents.set(texture, {
    ...(inputs.find((input) => input.scene) ?? unknownContentsOf(buffer)),
    isEncoded,
  });
}

/** Starts following a renderer's buffers. */
export const watchBuffers = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) => {
  /** The buffers of renders that have yet to make their own clear. That clear must not erase their record. */
  const aboutToClear = new WeakSet<Texture>();
  onDrawLists(renderer, (_lists, scene, camera) => {
    const target = renderer.getRenderTarget();
    if (!target?.texture) return;
    if (!drawsOver(renderer, scene)) {
      contents.delete(target.texture);
      aboutToClear.add(target.texture);
    }
    recordRender(target, scene, camera);
  });
  listen(renderer, "clear", (clear) => (color = true, depth, stencil) => {
    const texture = renderer.getRenderTarget()?.texture;
    // With a lost context, no render follows to record the scene again.
    const isCleared = color && texture && !renderer.getContext().isContextLost();
    if (isCleared && !aboutToClear.delete(texture)) contents.delete(texture);
    clear(color, depth, stencil);
  });
});

function watchIfWebGL(renderer: object): void {
  if (!isNodeRenderer(renderer)) watchBuffers(renderer as WebGLRenderer);
}

/** Starts following the buffers of every renderer. three's composer shows a pass its renderer only after the earlier passes have run. */
export const watchAllBuffers = (): void => onEveryRenderer(watchIfWebGL);
