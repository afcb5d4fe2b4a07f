import { uniform } from "three/tsl";
import {
  type Material,
  type Mesh,
  NodeMaterial,
  NoToneMapping,
  type Renderer,
  type RenderTarget,
  type Scene,
  type Texture,
  Vector4,
} from "three/webgpu";
import { Ghosts } from "../../core/ghosts/Ghosts.js";
import { GhostStandIns } from "../../core/ghosts/ghostStandIns.js";
import { activeGrades, areaOf, ClearRecords, greyClearColor } from "../../core/handles/ClearRecord.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import { areWellInFront, leadingPlainDraws } from "../../core/handles/lateBackground.js";
import type { RenderItem } from "../../core/internals/drawLists.js";
import { gBufferRenderOf } from "../../core/outlines/gBufferRender.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { refreshBundles, unbundle } from "../internals/bundles.js";
import { prepareEarlyToneMapping, setEarlyToneMapping } from "../internals/earlyToneMapping.js";
import type { ClearColor, RenderContext, RenderList } from "../internals/renderer.js";
import type { ClearListener } from "../internals/targets.js";
import { drawTarget } from "../internals/targets.js";
import { encodingOf } from "../rendererState.js";
import type { NodeDraws } from "./NodeDraws.js";
import { createScreenMesh } from "./screenMesh.js";

/** three also honours node properties on a classic material. */
const hasCustomNodes = (material: Material): boolean =>
  Object.entries(material).some(([name, value]) => value && name.endsWith("Node"));

/** A classic material has a `build` only once a handle has hooked it, which may be after its stand-in was made. */
const standIns = new GhostStandIns({
  build: (source) => (source as NodeMaterial).build ?? NodeMaterial.prototype.build,
});

/**
 * Applies a scene's handle to the clear colour, as src/webgl/handles/Backdrop.ts does. It also starts each render's
 * view, and arranges its ghosts.
 */
export class NodeBackdrop implements ClearListener {
  private readonly records = new ClearRecords();
  private readonly color = uniform(new Vector4());
  private readonly size = uniform(1);
  /** This triangle is for a render that keeps the old depth, and must be drawn first. */
  private readonly first = createScreenMesh(this.color, this.size);
  /** This triangle is depth tested, and so may follow other draws. */
  private readonly behind: Mesh;
  private readonly ghosts: Ghosts;

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
    private readonly draws: NodeDraws,
  ) {
    const canOffset = (material: Material): boolean =>
      !(
        (material as NodeMaterial).depthNode ||
        renderer.logarithmicDepthBuffer ||
        renderer.reversedDepthBuffer
      );
    this.ghosts = new Ghosts(registry, { standIns, canOffset, hasPipelines: true });
    this.behind = createScreenMesh(this.color, this.size, renderer.reversedDepthBuffer ? 0 : 1);
  }

  onClear(target: RenderTarget | null, { r, g, b, a }: ClearColor): void {
    const color = new Vector4(r, g, b, a);
    if (target) setEarlyToneMapping(target, false);
    this.records.of(target).recordClear(color, color, areaOf());
  }

  onBackground(
    scene: Scene,
    context: RenderContext,
    depth: number,
    list: RenderList,
  ): [Mesh, number] | undefined {
    const { registry, draws } = this;
    const target = this.renderer.getRenderTarget();
    registry.invalidate();
    draws.releaseAfterFrame();
    draws.innerRenders.onRenderStart(scene, target, depth);

    const showsClear = this.recordRender(context);
    if (showsClear || scene.background || scene.backgroundNode)
      this.chooseToneMapping(scene, drawTarget(this.renderer));
    draws.view.begin(draws.innerRenders.skippedHandleId(scene, target));
    refreshBundles(list, `${draws.view.recipe.key} ${draws.view.mapsTones}`);
    unbundle(
      list,
      ({ renderList }) =>
        this.ghosts.affects(renderList, scene) || gBufferRenderOf(list.camera) !== undefined,
    );
    this.ghosts.arrange(list, scene, list.camera);
    if (gBufferRenderOf(list.camera)) return undefined;
    const hasBackground = scene.backgroundNode || (scene.background as Texture | null)?.isTexture;
    const isVisible = showsClear && !hasBackground && this.records.of(context.renderTarget).color.w > 0;
    return isVisible && this.convertClear(scene, context)
      ? this.placeTriangle(context, list.opaque)
      : undefined;
  }

  /** Records that a render draws to its area, and returns whether that area showed nothing but a clear until now. */
  private recordRender(context: RenderContext): boolean {
    if (context.clearColor) this.onClear(context.renderTarget, context.clearColorValue);
    const record = this.records.of(context.renderTarget);
    const area = areaOf(context.viewportValue, context.scissor && context.scissorValue);
    const isBlank = record.isBlankIn(area);
    record.recordDraw(area);
    return isBlank;
  }

  /** Tone maps a new picture in its materials if the scene's handle gives the background a look. */
  private chooseToneMapping(scene: Scene, target: RenderTarget | null): void {
    const { renderer, registry } = this;
    if (!target) return;
    const handle = registry.rendersData(scene) ? undefined : registry.forBackground(scene);
    // Each eye of a headset may have its own layer of the frame buffer, which only three can output.
    const canBeEarly =
      handle &&
      goesBeyondFormula(handle.recipe) &&
      !renderer.xr.isPresenting &&
      encodingOf(renderer, target).toneMapping !== NoToneMapping;
    if (canBeEarly) prepareEarlyToneMapping(renderer, target);
    setEarlyToneMapping(target, Boolean(canBeEarly && handle.backgroundIntensity > 0 && handle.hasLook));
  }

  /** Returns the triangle to draw, and how many of the opaque draws come before it. */
  private placeTriangle(
    { camera, depth, clearDepth }: RenderContext,
    opaque: readonly RenderItem[],
  ): [Mesh, number] {
    const { renderer } = this;
    if (!depth || !clearDepth || renderer.getClearDepth() !== (renderer.reversedDepthBuffer ? 0 : 1))
      return [this.first, 0];
    const leading = leadingPlainDraws(opaque, hasCustomNodes);
    const isSafe =
      camera &&
      !("isArrayCamera" in camera) &&
      !renderer.getRenderObjectFunction() &&
      areWellInFront(leading, camera);
    return [this.behind, isSafe ? leading.length : 0];
  }

  /** Converts the clear colour if that is enough. Returns whether a triangle must be drawn. */
  private convertClear(scene: Scene, context: RenderContext): boolean {
    const record = this.records.of(context.renderTarget);
    const grades = this.registry.backgroundGrades(scene);
    // An additive AR display would show any light that the look adds to the background.
    if (grades.length === 0 || this.renderer.xr.getEnvironmentBlendMode() === "additive") return false;

    const view = this.draws.view.current();
    const active = activeGrades(grades, view.skippedHandleId);
    for (const grade of grades) grade.updateFor(view);
    // Only the shaders can apply tone mapping.
    const needsDraw = !context.clearColor || view.encoding.toneMapping !== NoToneMapping;
    if (!needsDraw) {
      const { x: r, y: g, z: b } = greyClearColor(record.color.clone(), true, active, view);
      Object.assign(context.clearColorValue, { r, g, b });
      if (!grades.some((grade) => goesBeyondFormula(grade.recipe))) return false;
    }
    this.color.value.copy(record.color);
    // A triangle that is not needed is still drawn, with no area, so that a later fade has no shader to build.
    this.size.value = Number(active.some((grade) => needsDraw || goesBeyondFormula(grade.look.recipe)));
    return true;
  }
}
