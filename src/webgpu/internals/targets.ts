import type {
  Camera,
  Mesh,
  NodeFrame,
  Renderer,
  RenderTarget,
  RGB,
  Scene,
  Texture,
  Vector4,
} from "three/webgpu";
import { HalfFloatType } from "three/webgpu";
import type { RenderItem } from "../../core/handles/lateBackground.js";
import { requireInternals } from "../../core/messages.js";
import type { Override } from "../../core/overrides.js";
import { trackPipeline } from "./pipelines.js";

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
  (renderer as unknown as Internals)._getFrameBufferTarget();

/** WebGPU's compatibility mode cannot multisample half floats. */
export const canMultisample = ({ backend }: Renderer): boolean => !Reflect.get(backend, "compatibilityMode");

export function standInForCanvas(target: RenderTarget, isPostProcessingRenderTarget: boolean): void {
  Object.assign(target, { isPostProcessingRenderTarget });
}

export function hasHDRCanvas({ backend }: Renderer): boolean {
  return (
    (backend as { parameters?: { outputType?: number } }).parameters?.outputType === HalfFloatType &&
    "device" in backend
  );
}

export type ClearColor = RGB & { a: number };

/** Returns the clear value of a non-colour texture of the current target. */
export function clearColorOf(renderer: Renderer, name: string): ClearColor {
  const mrt = renderer.getMRT() as { getClearColor?(name: string): ClearColor | null } | null;
  return mrt?.getClearColor?.(name) ?? { r: 0, g: 0, b: 0, a: 1 };
}

/** The fields of three's state for one render that the library uses. */
export interface RenderContext {
  renderTarget: RenderTarget | null;
  camera: Camera | null;
  /** Whether the render starts with a clear, and its premultiplied colour, which may be edited. */
  clearColor: boolean;
  clearColorValue: ClearColor;
  /** Whether the target has a depth buffer, and whether the render starts by clearing it. */
  depth: boolean;
  clearDepth: boolean;
  viewportValue: Vector4;
  scissor: boolean;
  scissorValue: Vector4;
}

interface RenderList {
  opaque: RenderItem[];
  camera: Camera;

  unshift(...item: unknown[]): void;
}

export interface ClearListener {
  /** Called for each `renderer.clear`. */
  onClear(target: RenderTarget | null, color: ClearColor): void;
  /** Called before a render's draws, with the sorted opaque list. It may return a mesh to insert, and that mesh's index. */
  onBackground(
    scene: Scene,
    context: RenderContext,
    depth: number,
    opaque: readonly RenderItem[],
  ): [Mesh, number] | undefined;
}

interface Internals {
  _callDepth: number;
  _currentRenderContext: RenderContext | null;
  needsFrameBufferTarget: boolean;
  _getFrameBufferTarget(): RenderTarget | null;
  _nodes: { nodeFrame: { renderId: number }; updateBefore(): void };
  _background: {
    update(scene: Scene, list: RenderList, context: RenderContext): void;
  };
  backend: {
    clear(
      color: boolean,
      depth: boolean,
      stencil: boolean,
      context?: RenderContext | null,
      ...others: unknown[]
    ): void;
    getClearColor(): ClearColor;
  };
}

/** Returns the render in progress, which may be nested in another. */
export function currentRender(renderer: Renderer): { id: number; context: RenderContext | null } {
  const { _nodes: nodes, _currentRenderContext: context } = renderer as unknown as Internals;
  return { id: nodes.nodeFrame.renderId, context };
}

/**
 * Returns the target of the render in progress. In three 0.186, `compileAsync` does not bind the target that it
 * compiles for.
 */
export function drawTarget(renderer: Renderer): RenderTarget | null {
  const internals = renderer as unknown as Internals;
  const isUnbound = internals._callDepth < 0 && internals.needsFrameBufferTarget;
  return isUnbound ? frameBufferOf(renderer) : renderer.getRenderTarget();
}

/**
 * Reports clears. The renderer's private `_background` sets up each render's own clear, and the backend's `clear` does
 * all others.
 */
export function watchClears(renderer: Renderer, listener: ClearListener): void {
  const { _background: background, backend } = renderer as unknown as Internals;
  requireInternals({ "_background.update": background?.update, "backend.clear": backend.clear });
  const { update } = background;
  const { clear } = backend;

  background.update = (scene, list, context): void => {
    update.call(background, scene, list, context);
    trackPipeline(renderer);
    // three sets the camera only after this call.
    context.camera = list.camera;
    // The call depth is -1 during `compileAsync`.
    const depth = Math.max(0, (renderer as unknown as Internals)._callDepth);
    const { opaque } = list;
    const [mesh, index = 0] = listener.onBackground(scene, context, depth, opaque) ?? [];
    if (!mesh) return;
    list.unshift(mesh, mesh.geometry, mesh.material, 0, 0, null, null);
    opaque.splice(index, 0, ...opaque.splice(0, 1));
  };
  backend.clear = (color, depth, stencil, context, ...others): void => {
    clear.call(backend, color, depth, stencil, context, ...others);
    // The WebGL 2 back end also calls this for a render's own clear, with more arguments.
    if (color && others.length === 0)
      listener.onClear(context?.renderTarget ?? null, backend.getClearColor());
  };

  // Detects a `renderer.clear` that ran before the library attached. It counts as one render call, of the output quad,
  // so this render is then the second of its frame. A renderer's first render resets that count, so the total is
  // checked too.
  const { calls, render } = renderer.info;
  if ((render.frameCalls === 2 || calls === 2) && drawsToCanvas(renderer)) {
    listener.onClear(renderer.getRenderTarget(), backend.getClearColor());
  }
}

type Draw = Pick<NodeFrame, "object" | "material" | "scene">;
type Drawing = {
  draw(draw: Draw & { getBindings(): { bindings: { texture?: Texture | null }[] }[] }, info: unknown): void;
};

/** Calls the listener for each render target texture among a draw's bindings. */
export function watchTextures(renderer: Renderer, listener: (texture: Texture, draw: Draw) => void): void {
  const backend = renderer.backend as unknown as Drawing;
  const { draw } = backend;
  backend.draw = (renderObject, info) => {
    for (const group of renderObject.getBindings()) {
      for (const { texture } of group.bindings)
        if (texture?.isRenderTargetTexture) listener(texture, renderObject);
    }
    draw.call(backend, renderObject, info);
  };
}

/** Stops nodes from rendering shadow maps, mirrors and copies of the frame, which they do in their `updateBefore`. */
export function skipNodeRenders(renderer: Renderer, override: Override): void {
  const { _nodes: nodes } = renderer as unknown as Internals;
  requireInternals({ "_nodes.updateBefore": nodes.updateBefore });
  override(nodes, { updateBefore() {} });
}
