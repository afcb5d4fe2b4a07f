import type {
  BatchedMesh,
  Camera,
  InstancedMesh,
  Material,
  Object3D,
  Scene,
  Texture,
  Vector4,
  WebGLRenderer,
} from "three";
import { neutralLevelOf } from "../../core/handles/blending.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import type { InstanceIntensities } from "../../core/handles/InstanceIntensities.js";
import type { Recipe } from "../../core/Recipe.js";
import { allowVertexTexture, forceUniformUpload, holdsData } from "../internals/draws.js";
import { materialId, restoreHooks } from "../internals/materialHooks.js";
import { instanceFactors, leadingHandle } from "../internals/virtualInstances.js";
import type { Draw, RendererListener, RenderItem } from "../internals/watchRenderer.js";
import { Backdrop } from "./Backdrop.js";
import { clearUniforms, drawState, updateUniforms } from "./drawUniforms.js";
import { MaterialPatch, type PatchHost } from "./MaterialPatch.js";
import { Nesting } from "./Nesting.js";
import { WebGLView } from "./WebGLView.js";

/** Whose view the shared draw state was last filled in for. */
let activeView = 0;

/** Gives each draw of one renderer the state of its nearest handle. */
export class WebGLDraws implements RendererListener {
  private readonly backdrop: Backdrop;
  private readonly view: WebGLView;
  private readonly nesting = new Nesting(() => this.letGo());
  private hasDrawn = false;
  private lastMaterialId = -1;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly registry: HandleRegistry,
    private readonly host: PatchHost,
  ) {
    this.view = new WebGLView(renderer);
    this.backdrop = new Backdrop(renderer);
    // This may be in the middle of a draw, which must find no other renderer's handle in the uniforms.
    this.letGo();
  }

  /** Call it between renders. */
  compileBackdrop(recipe: Recipe): void {
    if (this.renderer.getContext().isContextLost()) return;
    MaterialPatch.ensure(this.backdrop.material, recipe, this.host);
    this.backdrop.compile();
  }

  onRenderStart(scene: Object3D, depth: number): void {
    this.view.invalidate();
    this.registry.invalidate();
    if (this.nesting.enter(scene, depth)) this.view.onFrameStart(scene);
  }

  onOpaqueList(scene: Object3D, items: RenderItem[]): void {
    const { isScene, background } = scene as Scene;
    const showsClear = isScene && !(background as Texture | null)?.isTexture;
    this.backdrop.begin(showsClear ? this.registry.forBackground(scene) : undefined, items);
  }

  onClear(color: Vector4): void {
    this.backdrop.onClear(color);
    this.view.invalidate();
  }

  wrapDraw(draw: Draw): Draw {
    const { renderer, view, registry, backdrop } = this;
    return (camera, scene, geometry, material, object, group): void => {
      if (activeView !== view.id || !view.matches(camera, scene)) this.beginView(camera, scene);
      // With no scene come shadow maps, and what a `Lensflare` draws. Of those, only added light is colour.
      const drawnFor = scene ?? (neutralLevelOf(material) === "black" ? this.nesting.scene : undefined);
      const isBackground = !object.parent && scene !== null && object !== scene;
      let handle = drawnFor && registry.forDraw(object, drawnFor, isBackground);
      const hasInstances = (object as InstancedMesh).isInstancedMesh || (object as BatchedMesh).isBatchedMesh;
      let instances: InstanceIntensities | undefined;
      if (hasInstances && scene && !registry.drawsData(scene)) {
        handle = leadingHandle(object as InstancedMesh, handle, registry);
        instances = handle && instanceFactors(object as InstancedMesh, handle, registry);
        instances?.upload(renderer);
      }

      handle?.update(view);
      if (material === backdrop.material && !backdrop.prepare(handle, view.area)) return;
      if (!this.hasDrawn) backdrop.recordDraw(view.area);
      this.hasDrawn = true;
      this.prepareDraw(isBackground, material, holdsData(material) ? undefined : handle, instances);

      if (hasInstances) allowVertexTexture(renderer, 1);
      try {
        draw(camera, scene, geometry, material, object, group);
      } finally {
        if (hasInstances) allowVertexTexture(renderer, -1);
      }
      // Not before the draw, since three may render an environment map in the middle of it.
      this.lastMaterialId = materialId(material);
    };
  }

  /** The uniforms are shared by all renderers, and must keep neither this one nor the user's objects alive. */
  private letGo(): void {
    activeView = -1;
    clearUniforms();
    this.view.letGo();
  }

  private beginView(camera: Camera, scene: Object3D | null): void {
    this.nesting.resume(scene);
    this.view.begin(camera, scene);
    activeView = this.view.id;
    this.hasDrawn = false;
    this.lastMaterialId = -1;
    // three may take the next draw for a repeat of the last, as when we meet it between two of one material.
    forceUniformUpload(this.renderer);
  }

  private prepareDraw(
    isBackground: boolean,
    material: Material,
    handle?: HandleState,
    instances?: InstanceIntensities,
  ): void {
    const patch = handle
      ? MaterialPatch.ensure(material, handle.recipe.with(this.view.recipe), this.host)
      : MaterialPatch.of(material);
    if (!patch) return;
    if (handle) drawState.set(handle, this.view, material, isBackground, instances);
    else drawState.clear();
    const isRepeat = materialId(material) === this.lastMaterialId;
    if (!isRepeat) restoreHooks(material);
    updateUniforms(this.renderer, patch.uniforms, isRepeat ? material : undefined);
  }
}
