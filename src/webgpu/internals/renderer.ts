import type {
  BundleGroup,
  Camera,
  NodeFrame,
  Renderer,
  RenderTarget,
  RGB,
  Texture,
  Vector4,
} from "three/webgpu";
import type { DrawLists, RenderItem } from "../../core/internals/drawLists.js";

// The types of the private parts of a `WebGPURenderer` that the library uses.

export type ClearColor = RGB & { a: number };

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

export interface RenderList extends DrawLists {
  camera: Camera;
  transparentDoublePass: RenderItem[];
  bundles: { bundleGroup: BundleGroup; renderList: RenderList }[];
  unshift(...item: unknown[]): void;
}

/** three's state for one object, material and kind of render. */
export interface RenderObject extends Pick<NodeFrame, "object" | "material" | "scene"> {
  dispose(): void;
  getAttributes(): unknown[];
  getVertexBuffers(): unknown[];
  getBindings(): { bindings: { texture?: Texture | null }[] }[];
  getNodeBuilderState(): { fragmentShader: string };
}

interface Backend {
  /** Only the WebGPU backend has a device, and only the WebGL 2 backend has `gl` and `state`. */
  device?: GPUDevice;
  gl: WebGL2RenderingContext;
  state?: { bindFramebuffer(target: number, none: null): void };
  compatibilityMode?: boolean;
  parameters?: { outputType?: number };
  get(texture: Texture): { texture: GPUTexture; textureGPU: WebGLTexture };
  getClearColor(): ClearColor;
}

interface Internals {
  backend: Backend;
  /** 0 in an outermost render, and -1 outside any. */
  _callDepth: number;
  _currentRenderContext: RenderContext | null;
  _nodes: { nodeFrame: { frameId: number; renderId: number; material: object | null } };
  /** The state of `compileAsync`, from three 0.187. `outputRenderTarget` is bound again after each step. */
  _precompilationState?: { outputRenderTarget: RenderTarget | null } | null;
  needsFrameBufferTarget: boolean;
  _getFrameBufferTarget(): RenderTarget | null;
}

export const internalsOf = (renderer: Renderer): Internals => renderer as unknown as Internals;
