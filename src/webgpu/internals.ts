import type { Material, Mesh, RGB, Scene } from "three";
import { output } from "three/tsl";
import type { NodeBuilder, NodeMaterial, Renderer } from "three/webgpu";
import type { Vec4 } from "./grey.js";

// Every use that the TSL side makes of three's internals.

/**
 * three skips an object's uniforms while nothing that it knows of has changed, unless the material has a node
 * among its properties. Call this after `setup`, for uniforms that three cannot see.
 */
export function refreshEveryDraw(builder: NodeBuilder): void {
  (builder as NodeBuilder & { observer: { hasNode: boolean } }).observer.hasNode = true;
}

/**
 * A `setup` method that passes a material's final colour through `finish`. Its nodes are swapped for the build
 * alone, so they stay the user's to read, set and serialise. As an enumerable property of a classic material,
 * it is copied to the node material that three builds from that, and it enters the shader's cache key.
 */
export function setupEndingIn(
  finish: (color: Vec4, builder: NodeBuilder) => Vec4,
): (this: NodeMaterial, builder: NodeBuilder) => void {
  return function noirSetup(builder) {
    const prototype: NodeMaterial = Object.getPrototypeOf(this);
    // A stand-in takes the changes, so that there is nothing to put back.
    const standIn: NodeMaterial = Object.create(this);
    if (!this.fragmentNode) {
      standIn.outputNode = finish((this.outputNode as Vec4 | null) ?? output, builder);
    } else if (!("isOutputStructNode" in this.fragmentNode)) {
      standIn.setupOutput = (_, color) =>
        finish(prototype.setupOutput.call(this, builder, color) as Vec4, builder);
    }
    prototype.setup.call(standIn, builder);
    refreshEveryDraw(builder);
  };
}

/** A render to the canvas goes through a half-float target of three's own, which carries this flag. */
export function drawsToCanvas(renderer: Renderer): boolean {
  const target = renderer.getRenderTarget();
  return !target || "isPostProcessingRenderTarget" in target;
}

/** The WebGL 2 back end leaves a target bound while it waits for its pixels, which spoils the user's own reads. */
export function unbindReadFramebuffer(renderer: Renderer): void {
  const { state } = renderer.backend as { state?: { bindFramebuffer(target: number, none: null): void } };
  state?.bindFramebuffer(WebGL2RenderingContext.READ_FRAMEBUFFER, null);
}

interface Background {
  update(scene: Scene, renderList: unknown, context: { clearColorValue: RGB & { a: number } }): void;
  get(scene: Scene): { backgroundMesh?: Mesh };
}

export interface BackgroundWatcher {
  /** The premultiplied colour that the scene is about to be cleared to. It may be edited. */
  onClearColor(scene: Scene, color: RGB & { a: number }): void;
  /** The material that draws a texture or node background. */
  onMaterial(scene: Scene, material: Material): void;
}

/** The renderer's private `_background` settles both kinds of background, just after the scene's hook. */
export function watchBackground(renderer: object, watcher: BackgroundWatcher): void {
  const background = (renderer as { _background: Background })._background;
  const { update } = background;
  background.update = (scene, renderList, context): void => {
    update.call(background, scene, renderList, context);
    watcher.onClearColor(scene, context.clearColorValue);
    const mesh = background.get(scene).backgroundMesh;
    if (mesh) watcher.onMaterial(scene, mesh.material as Material);
  };
}
