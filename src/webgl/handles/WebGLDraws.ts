import type {
  Camera,
  Material,
  Object3D,
  Scene,
  ShaderMaterial,
  Texture,
  Vector4,
  WebGLRenderer,
} from "three";
import { afterFrame } from "../../core/afterFrame.js";
import { Ghosts } from "../../core/ghosts/Ghosts.js";
import { GhostStandIns } from "../../core/ghosts/ghostStandIns.js";
import { neutralLevelOf } from "../../core/handles/blending.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { InnerRenders } from "../../core/handles/InnerRenders.js";
import { hasInstances } from "../../core/handles/InstanceIntensities.js";
import { emptyMaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import type { RenderItem } from "../../core/internals/drawLists.js";
import { roleOf, sourceOf } from "../../core/internals/standIns.js";
import { requireInternals } from "../../core/messages.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { onColorClear } from "../internals/clears.js";
import {
  allowVertexTexture,
  forceUniformUpload,
  isDataMaterial,
  isDepthReversed,
} from "../internals/draws.js";
import type { Draw } from "../internals/hooks.js";
import { listen, onDrawLists } from "../internals/hooks.js";
import { hasCompileHook, restoreHooks } from "../internals/materialHooks.js";
import { Backdrop } from "./Backdrop.js";
import { clearUniforms, drawState, updateIntensity, updateUniforms } from "./drawUniforms.js";
import { MaterialPatch, type PatchAdapter } from "./MaterialPatch.js";
import { StandInState } from "./StandInState.js";
import { WebGLViewState } from "./WebGLViewState.js";

/** The id of the view for which the shared draw state was last updated. */
let activeView = 0;

/** The materials of one draw. They are all the same, unless the first is a stand-in. */
interface DrawMaterials {
  drawn: Material;
  source: Material;
  /** The material whose program the draw uses. */
  programOwner: Material;
}

function materialsOfDraw(drawn: Material): DrawMaterials {
  const source = sourceOf(drawn);
  return { drawn, source, programOwner: source !== drawn && roleOf(drawn) === "outlines" ? drawn : source };
}

const standIns = new GhostStandIns();

/** Updates the handle uniforms and the material's patch before each draw of one renderer. */
export class WebGLDraws {
  private readonly backdrop: Backdrop;
  private readonly view: WebGLViewState;
  private readonly innerRenders: InnerRenders;
  private readonly ghosts: Ghosts;
  private readonly releaseAfterFrame = afterFrame(() => this.release());
  /** The scene of the render in progress. */
  private scene: Object3D | undefined;
  /** The object of the draw in progress, and its material or stand-in. */
  object: Object3D | undefined;
  material: Material | undefined;
  /** It is created with the first ghost, since it adds a listener to every draw. */
  private standInState: StandInState | undefined;
  private hasDrawn = false;
  private last: DrawMaterials | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly registry: HandleRegistry,
    private readonly adapter: PatchAdapter,
  ) {
    this.view = new WebGLViewState(renderer);
    this.backdrop = new Backdrop(renderer);
    this.innerRenders = new InnerRenders(registry);
    const canOffset = (material: Material): boolean =>
      !(
        "isShaderMaterial" in material ||
        hasCompileHook(material) ||
        renderer.capabilities.logarithmicDepthBuffer ||
        isDepthReversed(renderer)
      );
    this.ghosts = new Ghosts(registry, { standIns, canOffset, hasPipelines: false });
    // The library may attach in the middle of a draw, and that draw must not see another renderer's handle in the
    // shared uniforms.
    this.release();
    this.listenTo(renderer);
  }

  /** Compiles the backdrop for a scene's handle. Call it between renders. */
  compileBackdrop({ recipe, root }: HandleState): void {
    if (this.renderer.getContext().isContextLost()) return;
    const material = this.backdrop.materialFor(recipe);
    MaterialPatch.ensure(material, emptyMaterialRecipe.withGrade(0, recipe), this.adapter);
    this.backdrop.compile(material, root as Scene);
  }

  private listenTo(renderer: WebGLRenderer): void {
    requireInternals({ "state.useProgram": renderer.state?.useProgram });
    listen(renderer, "renderLists.get", (get) => (scene, depth) => {
      const lists = get(scene, depth);
      this.onRenderStart(scene, depth);
      return lists;
    });
    onDrawLists(renderer, (lists, scene, camera) => {
      if (this.registry.hasGhosts) this.standInState ??= new StandInState(renderer, this);
      this.ghosts.arrange(lists, scene, camera);
      if (!gBufferRenderOf(camera)) this.onOpaqueList(scene, lists.opaque);
    });
    onColorClear(renderer, (color, clearsDepth) => this.onClear(color, clearsDepth));
    listen(renderer, "properties.get", (get) => (object) => {
      if ((object as Texture | null)?.isRenderTargetTexture) this.onTargetTexture(object as Texture);
      return get(object);
    });
    listen(renderer, "renderBufferDirect", (draw) => this.wrapDraw(draw));
  }

  private onRenderStart(scene: Object3D, depth: number): void {
    this.releaseAfterFrame();
    this.scene = scene;
    this.view.invalidate();
    this.registry.invalidate();
    if (this.innerRenders.onRenderStart(scene, this.renderer.getRenderTarget(), depth))
      this.view.onFrameStart(scene);
  }

  private onOpaqueList(scene: Object3D, items: RenderItem[]): void {
    const { isScene, background } = scene as Scene;
    const grades =
      isScene && !(background as Texture | null)?.isTexture ? this.registry.backgroundGrades(scene) : [];
    const skippedHandleId =
      grades.length > 0 ? this.innerRenders.skippedHandleId(scene, this.renderer.getRenderTarget()) : 0;
    this.backdrop.begin(grades, skippedHandleId, items);
  }

  private onClear(color: Vector4, clearsDepth: boolean): void {
    this.backdrop.onClear(color, clearsDepth);
    this.view.invalidate();
  }

  private onTargetTexture(texture: Texture): void {
    const { object } = this;
    if (!object || !this.material || this.view.outlineSubject) return;
    const material = sourceOf(this.material);
    const isMirror = MaterialPatch.of(material)?.showsInnerRender === true;
    const sampler = { object, material, conversion: drawState.conversion, isMirror };
    this.innerRenders.recordSample(texture, sampler, this.renderer.getRenderTarget());
  }

  private wrapDraw(draw: Draw): Draw {
    const { renderer, registry, view, backdrop } = this;
    return (camera, scene, geometry, material, object, group): void => {
      if (activeView !== view.id || !view.matches(camera, scene)) this.beginView(camera, scene);

      const materials = material === this.last?.drawn ? this.last : materialsOfDraw(material);
      const { programOwner } = materials;
      if (materials === this.last && drawState.repeat(registry, view, object, materials.source)) {
        updateIntensity(renderer, programOwner);
      } else {
        this.setState(scene, object, material);
        if (scene && backdrop.draws(object)) {
          this.drawBackdrop(object, material, scene, camera, () =>
            draw(camera, scene, geometry, material, object, group),
          );
          return;
        }
        this.beforeDraw(materials);
      }

      const { object: outerObject, material: outer } = this;
      const isInstanced = hasInstances(object);
      this.object = object;
      this.material = material;
      if (isInstanced) allowVertexTexture(renderer, 1);
      try {
        draw(camera, scene, geometry, programOwner, object, group);
      } finally {
        if (isInstanced) allowVertexTexture(renderer, -1);
        this.object = outerObject;
        this.material = outer;
      }
      // This is set after the draw, since three may render an environment map in the middle of it.
      this.last = materials;
    };
  }

  private drawBackdrop(
    object: Object3D,
    material: Material,
    scene: Object3D,
    camera: Camera,
    draw: () => void,
  ): void {
    const { backdrop, view } = this;
    backdrop.draw(
      object,
      material as ShaderMaterial,
      this.registry.backgroundGrades(scene),
      view,
      camera,
      () => {
        this.beforeDraw(materialsOfDraw(material));
        draw();
      },
    );
    this.last = undefined;
  }

  /**
   * Drops all references after a frame. The uniforms are shared by all renderers, and must not keep a renderer or a
   * user's objects alive.
   */
  private release(): void {
    activeView = -1;
    clearUniforms();
    this.scene = this.last = undefined;
    this.standInState?.invalidate();
    this.view.release();
    this.innerRenders.reset();
  }

  private beginView(camera: Camera, scene: Object3D | null): void {
    const { view, innerRenders, renderer } = this;
    this.releaseAfterFrame();
    this.scene = scene ?? this.scene;
    view.begin(camera, scene);
    view.skippedHandleId = scene ? innerRenders.skippedHandleId(scene, renderer.getRenderTarget()) : 0;
    view.showsConverted = !innerRenders.wasLastSkipped;
    activeView = view.id;
    this.hasDrawn = false;
    this.standInState?.invalidate();
    this.last = undefined;
    // three skips uniform uploads between draws of one material, and the library may have attached between two such
    // draws.
    forceUniformUpload(renderer);
  }

  private setState(scene: Object3D | null, object: Object3D, material: Material): void {
    // Shadow maps and a `Lensflare` are drawn without a scene. Of those draws, only the additive ones are colour.
    const drawnFor = scene ?? (neutralLevelOf(material) === "black" ? this.scene : undefined);
    const isBackground = !object.parent && scene !== null && object !== scene;
    if (drawnFor && !isDataMaterial(sourceOf(material)))
      drawState.set(this.registry, this.view, drawnFor, object, material, isBackground);
    else drawState.clear();
    drawState.instances?.upload(this.renderer);
  }

  private beforeDraw(materials: DrawMaterials): void {
    if (!this.hasDrawn) this.backdrop.recordDraw(this.view.area);
    this.hasDrawn = true;
    this.updatePatch(materials);
  }

  private updatePatch({ source: material, programOwner }: DrawMaterials): void {
    const { recipe } = drawState;
    const patch =
      recipe === emptyMaterialRecipe || this.view.outlineSubject
        ? MaterialPatch.of(material)
        : MaterialPatch.ensure(material, recipe.with(this.view.recipe), this.adapter);
    if (!patch) return;
    const isRepeat = programOwner === this.last?.programOwner;
    if (!isRepeat) restoreHooks(material);
    updateUniforms(this.renderer, patch.uniforms, isRepeat ? programOwner : undefined);
  }
}
