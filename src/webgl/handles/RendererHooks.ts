import {
  BasicDepthPacking,
  type BatchedMesh,
  type Camera,
  type InstancedMesh,
  type Material,
  type MeshDepthMaterial,
  type MeshDistanceMaterial,
  type Object3D,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from "three";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import type { InstanceIntensities } from "../../core/handles/InstanceIntensities.js";
import type { RendererListener } from "../../core/handles/renderHooks.js";
import {
  allowVertexTexture,
  type Draw,
  forceUniformUpload,
  materialId,
  wrapDraws,
} from "../internals/draws.js";
import { type RenderItem, type RenderListener, watchRenderLists } from "../internals/renderLists.js";
import { Backdrop } from "./Backdrop.js";
import { drawState, updateDrawUniforms } from "./drawUniforms.js";
import { MaterialPatch, patchOf } from "./MaterialPatch.js";
import { instanceFactors, leadingHandle } from "./virtualInstances.js";
import { WebGLView } from "./WebGLView.js";

/** Whose view the shared draw state was last filled in for. */
let activeView = 0;

/** Such a material packs a number into its colour. */
function holdsData(material: Material): boolean {
  const { isMeshDepthMaterial, depthPacking } = material as Partial<MeshDepthMaterial>;
  return isMeshDepthMaterial
    ? depthPacking !== BasicDepthPacking
    : (material as MeshDistanceMaterial).isMeshDistanceMaterial === true;
}

/** Gives each draw of one renderer the state of its nearest handle. */
export class RendererHooks implements RenderListener {
  private readonly view: WebGLView;
  private readonly backdrop: Backdrop;
  private hasDrawn = false;
  // The last draw of this view. The next one, if it is alike, needs nothing done.
  private lastMaterialId = -1;
  private lastRevision = -1;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly registry: HandleRegistry,
    private readonly onRenderer: RendererListener,
  ) {
    this.view = new WebGLView(renderer);
    this.backdrop = new Backdrop(renderer, () => this.view.invalidate());
    wrapDraws(renderer, (draw) => this.wrap(draw));
    watchRenderLists(renderer, this);
    // three builds its state and its lists anew, in a listener that was added before this one.
    renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.backdrop.watchState();
      watchRenderLists(renderer, this);
    });
    // This may be in the middle of a draw, which must find no other renderer's handle in the uniforms.
    activeView = -1;
    drawState.clear();
    updateDrawUniforms(renderer, undefined);
  }

  onRenderStart(scene: Object3D, depth: number): void {
    this.view.onRenderStart(scene, depth);
    this.registry.invalidate();
  }

  onOpaqueList(scene: Object3D, items: RenderItem[]): void {
    const { isScene, background } = scene as Scene;
    const handle =
      isScene && !(background as Texture | null)?.isTexture && this.registry.forBackground(scene);
    if (handle && handle.backgroundIntensity > 0) this.backdrop.addTo(items, handle);
  }

  private wrap(draw: Draw): Draw {
    const { renderer, view, registry, backdrop } = this;
    return (camera, scene, geometry, material, object, group): void => {
      if (activeView !== view.id || !view.matches(camera, scene)) this.beginView(camera, scene);
      // A shadow map is drawn with no scene.
      let handle = scene ? registry.forDraw(object, scene) : undefined;
      if (material === backdrop.material && !(handle && backdrop.prepare(object, handle, view))) return;
      if (!this.hasDrawn) this.recordDraw();

      const hasInstances = (object as InstancedMesh).isInstancedMesh || (object as BatchedMesh).isBatchedMesh;
      let instances: InstanceIntensities | undefined;
      if (hasInstances && scene && !registry.drawsData(scene)) {
        handle = leadingHandle(object as InstancedMesh, handle, registry);
        instances = handle && instanceFactors(object as InstancedMesh, handle, registry);
        instances?.upload(renderer);
      }

      // A draw with instances or of a background is like no other.
      const revision = hasInstances || !object.parent ? Number.NaN : (handle?.revision ?? 0);
      if (revision !== this.lastRevision || materialId(material) !== this.lastMaterialId) {
        this.prepareDraw(object, material, handle, instances);
      }

      if (hasInstances) allowVertexTexture(renderer, 1);
      try {
        draw(camera, scene, geometry, material, object, group);
      } finally {
        if (hasInstances) allowVertexTexture(renderer, -1);
      }
      // Not before the draw, since three may render an environment map in the middle of it.
      this.lastMaterialId = materialId(material);
      this.lastRevision = revision;
    };
  }

  private beginView(camera: Camera, scene: Object3D | null): void {
    this.view.begin(camera, scene);
    activeView = this.view.id;
    this.hasDrawn = false;
    this.lastMaterialId = -1;
    // three may take the next draw for a repeat of the last, as when we meet it between two of one material.
    forceUniformUpload(this.renderer);
  }

  private recordDraw(): void {
    this.backdrop.recordDraw(this.view);
    this.hasDrawn = true;
  }

  private prepareDraw(
    object: Object3D,
    material: Material,
    nearest: HandleState | undefined,
    instances: InstanceIntensities | undefined,
  ): void {
    const handle = nearest && !holdsData(material) ? nearest : undefined;
    if (!(handle ? MaterialPatch.ensure(material, handle.features, this.onRenderer) : patchOf(material)))
      return;
    if (handle) drawState.set(handle, this.view, material, this.registry.isBackground(object), instances);
    else drawState.clear();
    updateDrawUniforms(this.renderer, materialId(material) === this.lastMaterialId ? material : undefined);
  }
}
