import type { Camera, Material, Object3D, Renderer, RenderTarget, Scene } from "three/webgpu";
import type { Listener } from "../../core/internals/hookTable.js";
import { addHook } from "../../core/internals/hookTable.js";
import type { RenderContext, RenderList, RenderObject } from "./renderer.js";

/** Every method of a `WebGPURenderer` that the library listens to, with what three uses it for. */
interface Methods {
  render: (scene: Object3D, camera: Camera) => void;
  compileAsync: (root: Object3D, camera: Camera, ...others: unknown[]) => Promise<void>;
  clear: (color?: boolean, depth?: boolean, stencil?: boolean) => void;
  /** Tone maps and encodes three's frame buffer to the canvas, after each render and each clear. */
  _renderOutput: (frameBuffer: RenderTarget) => void;
  /** Sets up a render's own clear. The lists are sorted by then, and nothing has been drawn. */
  "_background.update": (scene: Scene, list: RenderList, context: RenderContext) => void;
  /** Fetches the render object of each draw. three keeps a separate one for each `passId`. */
  "_objects.get": (
    object: Object3D,
    material: Material,
    scene: Scene,
    camera: Camera,
    lights: unknown,
    context: RenderContext,
    clipping: unknown,
    passId: string | number | null,
  ) => RenderObject;
  /** Gives part of the key under which a shader is cached. three disposes of a render object whose key has changed. */
  "_nodes.getCacheKey": (...parameters: unknown[]) => number;
  /** Lets a draw's nodes render shadow maps, mirrors and copies of the frame. */
  "_nodes.updateBefore": (renderObject: RenderObject) => void;
  /** Each `renderer.clear`. The WebGL 2 backend also calls it for a render's own clear, with more arguments. */
  "backend.clear": (
    color: boolean,
    depth: boolean,
    stencil: boolean,
    context?: RenderContext | null,
    ...others: unknown[]
  ) => void;
  "backend.draw": (renderObject: RenderObject, info: unknown) => void;
}

export function listen<Name extends keyof Methods>(
  renderer: Renderer,
  name: Name,
  listener: Listener<Methods[Name]>,
): void {
  addHook(renderer, name, listener);
}
