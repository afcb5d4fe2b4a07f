import type { Mesh, Renderer, RenderTarget, Scene, Texture } from "three/webgpu";
import { HalfFloatType } from "three/webgpu";
import { listen } from "./hooks.js";
import { trackPipeline } from "./pipelines.js";
import type { ClearColor, RenderContext, RenderList, RenderObject } from "./renderer.js";
import { internalsOf } from "./renderer.js";

/**
 * Tells whether a target is three's own frame buffer, through which it renders to the canvas, or a stand-in for it.
 */
export const standsInForCanvas = (target: RenderTarget): boolean =>
  Reflect.get(target, "isPostProcessingRenderTarget") === true;

export function drawsToCanvas(renderer: Renderer): boolean {
  const target = renderer.getRenderTarget();
  return !target || standsInForCanvas(target);
}

/** Returns three's own frame buffer, if it needs one to tone map or to convert colours. */
export const frameBufferOf = (renderer: Renderer): RenderTarget | null =>
  internalsOf(renderer)._getFrameBufferTarget();

/** WebGPU's compatibility mode cannot multisample half floats. */
export const canMultisample = (renderer: Renderer): boolean =>
  !internalsOf(renderer).backend.compatibilityMode;

export function standInForCanvas(target: RenderTarget, isPostProcessingRenderTarget: boolean): void {
  Object.assign(target, { isPostProcessingRenderTarget });
}

export function hasHDRCanvas(renderer: Renderer): boolean {
  const { parameters, device } = internalsOf(renderer).backend;
  return parameters?.outputType === HalfFloatType && device !== undefined;
}

/** Returns the clear value of a non-colour texture of the current target. */
export function clearColorOf(renderer: Renderer, name: string): ClearColor {
  const mrt = renderer.getMRT() as { getClearColor?(name: string): ClearColor | null } | null;
  return mrt?.getClearColor?.(name) ?? { r: 0, g: 0, b: 0, a: 1 };
}

export interface ClearListener {
  /** Called for each `renderer.clear`. */
  onClear(target: RenderTarget | null, color: ClearColor): void;
  /** Called before a render's draws, with its sorted lists. It may return an opaque mesh to insert, and that mesh's index. */
  onBackground(
    scene: Scene,
    context: RenderContext,
    depth: number,
    list: RenderList,
  ): [Mesh, number] | undefined;
}

/** Returns the render in progress, which may be nested in another. */
export function currentRender(renderer: Renderer): { id: number; context: RenderContext | null } {
  const { _nodes: nodes, _currentRenderContext: context } = internalsOf(renderer);
  return { id: nodes.nodeFrame.renderId, context };
}

/**
 * Returns the target of the render in progress. In three 0.186, `compileAsync` does not bind the target that it
 * compiles for.
 */
export function drawTarget(renderer: Renderer): RenderTarget | null {
  const internals = internalsOf(renderer);
  const isUnbound = internals._callDepth < 0 && internals.needsFrameBufferTarget;
  return isUnbound ? frameBufferOf(renderer) : renderer.getRenderTarget();
}

/**
 * Reports clears. The renderer's private `_background` sets up each render's own clear, and the backend's `clear` does
 * all others.
 */
export function watchClears(renderer: Renderer, listener: ClearListener): void {
  const { backend } = internalsOf(renderer);
  listen(renderer, "_background.update", (update) => (scene, list, context) => {
    update(scene, list, context);
    trackPipeline(renderer);
    // three sets the camera only after this call.
    context.camera = list.camera;
    // The call depth is -1 during `compileAsync`.
    const depth = Math.max(0, internalsOf(renderer)._callDepth);
    const { opaque } = list;
    const [mesh, index = 0] = listener.onBackground(scene, context, depth, list) ?? [];
    if (!mesh) return;
    list.unshift(mesh, mesh.geometry, mesh.material, 0, 0, null, null);
    opaque.splice(index, 0, ...opaque.splice(0, 1));
  });
  listen(renderer, "backend.clear", (clear) => (color, depth, stencil, context, ...others) => {
    clear(color, depth, stencil, context, ...others);
    if (color && others.length === 0)
      listener.onClear(context?.renderTarget ?? null, backend.getClearColor());
  });

  // Detects a `renderer.clear` that ran before the library attached. It counts as one render call, of the output quad,
  // so this render is then the second of its frame. A renderer's first render resets that count, so the total is
  // checked too.
  const { calls, render } = renderer.info;
  if ((render.frameCalls === 2 || calls === 2) && drawsToCanvas(renderer)) {
    listener.onClear(renderer.getRenderTarget(), backend.getClearColor());
  }
}

/** Calls the listener for each render target texture among a draw's bindings. */
export function watchTextures(
  renderer: Renderer,
  listener: (texture: Texture, draw: RenderObject) => void,
): void {
  listen(renderer, "backend.draw", (draw) => (renderObject, info) => {
    for (const group of renderObject.getBindings()) {
      for (const { texture } of group.bindings)
        if (texture?.isRenderTargetTexture) listener(texture, renderObject);
    }
    draw(renderObject, info);
  });
}

/** Makes the nodes that update once a frame, such as a mirror's, update again. Their time stays the same. */
export function startNewFrame(renderer: Renderer): void {
  internalsOf(renderer)._nodes.nodeFrame.frameId++;
}
