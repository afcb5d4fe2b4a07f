import type { BufferGeometry, Camera, Material, Object3D, WebGLRenderer, WebGLRenderList } from "three";
import type { DrawLists, RenderItem } from "../../core/internals/drawLists.js";
import type { Listener } from "../../core/internals/hookTable.js";
import { addHook, reinstallHooks } from "../../core/internals/hookTable.js";
import { perRenderer } from "../../core/perRenderer.js";

export type Draw = (
  camera: Camera,
  scene: Object3D | null,
  geometry: BufferGeometry,
  material: Material,
  object: Object3D,
  group: RenderItem["group"],
) => void;

/** Every method of a `WebGLRenderer` that the library listens to, with what three uses it for. */
interface Methods {
  render: WebGLRenderer["render"];
  /** `compileAsync` calls it too. */
  compile: WebGLRenderer["compile"];
  /** Every clear, including a render's own. */
  clear: WebGLRenderer["clear"];
  copyFramebufferToTexture: WebGLRenderer["copyFramebufferToTexture"];
  /** Every draw. The scene is `null` for shadow maps, and for what a `Lensflare` draws from its hook. */
  renderBufferDirect: Draw;
  /** The start of a render, after three has chosen whether to apply `setEffects`. `depth` is above 0 in a nested render. */
  "renderLists.get": (scene: Object3D, depth: number) => WebGLRenderList;
  /** The moment at which a render's lists are sorted, and nothing has been cleared or drawn. */
  "shadowMap.render": (lights: unknown, scene: Object3D, camera: Camera) => void;
  /** Each use of a texture, a material or a target. */
  "properties.get": (object: unknown) => unknown;
  /** Sets the blending, the depth test and the masks of each draw, apart from its program. */
  "state.setMaterial": (material: Material, isMirrored: boolean, planeCount?: number) => void;
  /** Each change of the GL clear colour. */
  "state.buffers.color.setClear": (
    r: number,
    g: number,
    b: number,
    alpha: number,
    premultiply: boolean,
  ) => void;
}

/** Returns a listener that holds the renderer weakly, since a canvas may outlive its renderer. */
const reinstallIn = (held: WeakRef<WebGLRenderer>) => (): void => {
  const renderer = held.deref();
  if (renderer) reinstallHooks(renderer);
};

/** After a context loss three recreates its state and render lists, in a listener that runs before this one. */
const surviveContextLoss = /* @__PURE__ */ perRenderer((renderer: WebGLRenderer) =>
  renderer.domElement.addEventListener("webglcontextrestored", reinstallIn(new WeakRef(renderer))),
);

export function listen<Name extends keyof Methods>(
  renderer: WebGLRenderer,
  name: Name,
  listener: Listener<Methods[Name]>,
): void {
  surviveContextLoss(renderer);
  addHook(renderer, name, listener);
}

/** Calls back with the sorted lists of each render, before anything is cleared or drawn. They may be edited. */
export function onDrawLists(
  renderer: WebGLRenderer,
  callback: (lists: DrawLists, scene: Object3D, camera: Camera) => void,
): void {
  // Converting a panorama for the background can start other renders between the two calls.
  const pending = new WeakMap<Object3D, object>();
  listen(renderer, "renderLists.get", (get) => (scene, depth) => {
    const lists = get(scene, depth);
    pending.set(scene, lists);
    return lists;
  });
  listen(renderer, "shadowMap.render", (render) => (lights, scene, camera) => {
    const lists = pending.get(scene);
    pending.delete(scene);
    if (lists) callback(lists as DrawLists, scene, camera);
    render(lights, scene, camera);
  });
}
