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
import { requireInternals } from "../../core/messages.js";
import { trackPipeline } from "./pipelines.js";

/** A render to the canvas goes through a half-float target of three's own, which carries this flag. */
export function drawsToCanvas(renderer: Renderer): boolean {
  const target = renderer.getRenderTarget();
  return !target || Reflect.get(target, "isPostProcessingRenderTarget") === true;
}

export function standInForCanvas(target: RenderTarget, isPostProcessingRenderTarget: boolean): void {
  Object.assign(target, { isPostProcessingRenderTarget });
}

export function hasHDRCanvas({ backend }: Renderer): boolean {
  return (
    (backend as { parameters?: { outputType?: number } }).parameters?.outputType === HalfFloatType &&
    "device" in backend
  );
}

/** The WebGL 2 back end leaves a target bound while it waits for its pixels, which spoils the user's own reads. */
export function unbindReadFramebuffer(renderer: Renderer): void {
  const { state } = renderer.backend as { state?: { bindFramebuffer(target: number, none: null): void } };
  state?.bindFramebuffer(WebGL2RenderingContext.READ_FRAMEBUFFER, null);
}

export type ClearColor = RGB & { a: number };

/** What a texture of the current target is cleared to, unless it holds the colour. */
export function clearColorOf(renderer: Renderer, name: string): ClearColor {
  const mrt = renderer.getMRT() as { getClearColor?(name: string): ClearColor | null } | null;
  return mrt?.getClearColor?.(name) ?? { r: 0, g: 0, b: 0, a: 1 };
}

/** What three has settled for one render. */
export interface RenderContext {
  renderTarget: RenderTarget | null;
  camera: Camera | null;
  /** Whether the render starts with a clear, and its premultiplied colour, which may be edited. */
  clearColor: boolean;
  clearColorValue: ClearColor;
  viewportValue: Vector4;
  scissor: boolean;
  scissorValue: Vector4;
}

interface RenderList {
  camera: Camera;

  unshift(...item: unknown[]): void;
}

export interface ClearListener {
  /** For a call of `renderer.clear`. */
  onClear(target: RenderTarget | null, color: ClearColor): void;
  /** Called before a render's draws. The mesh that it returns is drawn first. */
  onBackground(scene: Scene, context: RenderContext, depth: number): Mesh | undefined;
}

interface Internals {
  _callDepth: number;
  _currentRenderContext: RenderContext | null;
  needsFrameBufferTarget: boolean;
  _getFrameBufferTarget(): RenderTarget | null;
  _nodes: { nodeFrame: { renderId: number } };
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

/** The render that is under way, which may be inside another. */
export function currentRender(renderer: Renderer): { id: number; context: RenderContext | null } {
  const { _nodes: nodes, _currentRenderContext: context } = renderer as unknown as Internals;
  return { id: nodes.nodeFrame.renderId, context };
}

/** What the render under way draws to. In three 0.186, `compileAsync` does not bind the target that it compiles for. */
export function drawTarget(renderer: Renderer): RenderTarget | null {
  const internals = renderer as unknown as Internals;
  const isUnbound = internals._callDepth < 0 && internals.needsFrameBufferTarget;
  return isUnbound ? internals._getFrameBufferTarget() : renderer.getRenderTarget();
}

/** The renderer's private `_background` settles each render's clear, and the back end's `clear` makes all others. */
export function watchClears(renderer: Renderer, listener: ClearListener): void {
  const { _background: background, backend } = renderer as unknown as Internals;
  requireInternals({ "_background.update": background?.update, "backend.clear": backend.clear });
  const { update } = background;
  const { clear } = backend;

  background.update = (scene, list, context): void => {
    update.call(background, scene, list, context);
    trackPipeline(renderer);
    // three sets this just afterwards.
    context.camera = list.camera;
    // It is -1 in `compileAsync`.
    const depth = Math.max(0, (renderer as unknown as Internals)._callDepth);
    const mesh = listener.onBackground(scene, context, depth);
    if (mesh) list.unshift(mesh, mesh.geometry, mesh.material, 0, 0, null, null);
  };
  backend.clear = (color, depth, stencil, context, ...others): void => {
    clear.call(backend, color, depth, stencil, context, ...others);
    // The WebGL 2 back end also calls this for a render's own clear, with more arguments.
    if (color && others.length === 0)
      listener.onClear(context?.renderTarget ?? null, backend.getClearColor());
  };

  // A clear from before now went unseen. It counts as one call, of the output quad, and this render is the second:
  // of its frame or, since a renderer's first render resets that count, of all.
  const { calls, render } = renderer.info;
  if ((render.frameCalls === 2 || calls === 2) && drawsToCanvas(renderer)) {
    listener.onClear(renderer.getRenderTarget(), backend.getClearColor());
  }
}

type Draw = Pick<NodeFrame, "object" | "material" | "scene">;
type Drawing = {
  draw(draw: Draw & { getBindings(): { bindings: { texture?: Texture | null }[] }[] }, info: unknown): void;
};

/** Hears of each render target's texture that a draw reads, among the bindings of its render object. */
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
