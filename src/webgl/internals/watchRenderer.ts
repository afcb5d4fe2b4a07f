import { type Object3D, type Texture, Vector4, type WebGLRenderer } from "three";
import type { RenderItem } from "../../core/handles/lateBackground.js";
import { requireInternals } from "../../core/messages.js";
import { glClearColor } from "../rendererState.js";

export type Draw = WebGLRenderer["renderBufferDirect"];

export interface RendererListener {
  /** Called when a render starts. `depth` is above 0 for a nested render, such as a mirror's. */
  onRenderStart(scene: Object3D, depth: number): void;
  /** Called when the opaque list is in its final order, before anything is cleared or drawn. Items may be added. */
  onOpaqueList(scene: Object3D, items: RenderItem[]): void;
  /** Called before each colour clear, with the GL clear colour, which may be edited in place. */
  onClear(color: Vector4, clearsDepth: boolean): void;
  /** Called when three is about to bind, or otherwise use, the texture of a render target. */
  onTargetTexture(texture: Texture): void;
  /**
   * Returns the function that replaces `renderBufferDirect`. It sees every draw, including backgrounds and shadow maps.
   */
  wrapDraw(draw: Draw): Draw;
}

/**
 * Reports renders. Each one fetches its list from `renderLists`, calls the list's `finish`, and then its `sort` if
 * sorting is on.
 */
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

/**
 * Tracks the GL clear colour through `setClear`. It is not always the renderer's clear colour, nor in the target's
 * colour space.
 */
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

/** Reports render target textures, which three looks up in `properties` as it binds them. */
function watchTextures({ properties }: WebGLRenderer, listener: RendererListener): void {
  const { get } = properties;
  properties.get = (object) => {
    if ((object as Texture | null)?.isRenderTargetTexture) listener.onTargetTexture(object as Texture);
    return get.call(properties, object);
  };
}

const restorers = new WeakMap<WebGLRenderer, () => void>();

/**
 * Calls back when the context is restored. The canvas may outlive the renderer, so its listener references the renderer
 * weakly.
 */
function onContextRestored(renderer: WebGLRenderer, callback: () => void): void {
  const held = new WeakRef(renderer);
  restorers.set(renderer, callback);
  renderer.domElement.addEventListener("webglcontextrestored", () =>
    restorers.get(held.deref() as WebGLRenderer)?.(),
  );
}

/**
 * Installs the listener. Every draw calls `renderBufferDirect` on the renderer instance, and every clear calls its
 * `clear`.
 */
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
  // After a context loss three recreates its state and render lists, in a listener that runs before this one.
  onContextRestored(renderer, watchState);
}
