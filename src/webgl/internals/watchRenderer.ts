import { type Material, type Mesh, type Object3D, type Texture, Vector4, type WebGLRenderer } from "three";
import { requireInternals } from "../../core/messages.js";
import { glClearColor } from "../rendererState.js";

export type Draw = WebGLRenderer["renderBufferDirect"];

/** What three reads of an entry when it draws a list. */
export interface RenderItem {
  object: Object3D;
  geometry: Mesh["geometry"];
  material: Material;
  group: null;
}

export interface RendererListener {
  /** `depth` is above 0 for a render inside another, such as a mirror's. */
  onRenderStart(scene: Object3D, depth: number): void;
  /** The opaque draws are in their final order, and may be added to. Nothing has been cleared or drawn yet. */
  onOpaqueList(scene: Object3D, items: RenderItem[]): void;
  /** Before each clear of colour. It gets what GL would clear to, and may edit that. */
  onClear(color: Vector4, clearsDepth: boolean): void;
  /** three is about to bind, or otherwise use, the texture of a render target. */
  onTargetTexture(texture: Texture): void;
  /** Returns the function that stands in for every draw, a background's and a shadow map's too. */
  wrapDraw(draw: Draw): Draw;
}

/** Each render fetches its scene's list from `renderLists`, and then calls its `finish` and perhaps its `sort`. */
function watchRenderLists(renderer: WebGLRenderer, listener: RendererListener): void {
  const { renderLists } = renderer;
  const { get } = renderLists;
  const watched = new WeakSet<object>();

  renderLists.get = (scene, depth) => {
    const list = get.call(renderLists, scene, depth);
    listener.onRenderStart(scene, depth);
    if (watched.has(list)) return list;
    watched.add(list);

    const { finish, sort } = list;
    const report = (): void => listener.onOpaqueList(scene, list.opaque as unknown as RenderItem[]);
    list.finish = (): void => {
      finish.call(list);
      if (!renderer.sortObjects) report();
    };
    list.sort = (...parameters): void => {
      sort.apply(list, parameters);
      report();
    };
    return list;
  };
}

/** All clear colours pass through `setClear`. One is not always the renderer's, nor in the target's colour space. */
function watchClearColor(renderer: WebGLRenderer, color: Vector4): void {
  const buffer = renderer.state.buffers.color;
  const { setClear } = buffer;
  color.copy(glClearColor(renderer));
  buffer.setClear = (r, g, b, alpha, premultiply): void => {
    setClear.call(buffer, r, g, b, alpha, premultiply);
    const factor = premultiply ? alpha : 1;
    color.set(r * factor, g * factor, b * factor, alpha);
  };
}

/** three looks each texture up in `properties` as it binds it. */
function watchTextures({ properties }: WebGLRenderer, listener: RendererListener): void {
  const { get } = properties;
  properties.get = (object) => {
    if ((object as Texture | null)?.isRenderTargetTexture) listener.onTargetTexture(object as Texture);
    return get.call(properties, object);
  };
}

const restorers = new WeakMap<WebGLRenderer, () => void>();

/** The canvas may outlive the renderer, so its listener must not hold that. */
function onContextRestored(renderer: WebGLRenderer, callback: () => void): void {
  const held = new WeakRef(renderer);
  restorers.set(renderer, callback);
  renderer.domElement.addEventListener("webglcontextrestored", () =>
    restorers.get(held.deref() as WebGLRenderer)?.(),
  );
}

/** Every draw calls `renderBufferDirect` on the renderer instance, and every clear its `clear`. */
export function watchRenderer(renderer: WebGLRenderer, listener: RendererListener): void {
  requireInternals({
    renderBufferDirect: renderer.renderBufferDirect,
    "renderLists.get": renderer.renderLists?.get,
    "properties.get": renderer.properties?.get,
    "state.useProgram": renderer.state?.useProgram,
    "state.buffers.color.setClear": renderer.state?.buffers?.color?.setClear,
  });
  const clearColor = new Vector4();
  const setClear = ({ x, y, z, w }: Vector4): void =>
    renderer.state.buffers.color.setClear(x, y, z, w, false);
  const { clear } = renderer;
  renderer.clear = (color = true, depth = true, stencil = true): void => {
    const [asked, edited] = [clearColor.clone(), clearColor.clone()];
    if (color) listener.onClear(edited, depth);
    setClear(edited);
    clear.call(renderer, color, depth, stencil);
    setClear(asked);
  };
  renderer.renderBufferDirect = listener.wrapDraw(renderer.renderBufferDirect.bind(renderer));

  const watchState = (): void => {
    watchRenderLists(renderer, listener);
    watchClearColor(renderer, clearColor);
    watchTextures(renderer, listener);
  };
  watchState();
  // three builds its state and its lists anew, in a listener that was added before this one.
  onContextRestored(renderer, watchState);
}
