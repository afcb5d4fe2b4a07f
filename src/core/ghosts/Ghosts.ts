import type { Camera, Material, Object3D } from "three";
import type { HandleRegistry } from "../handles/HandleRegistry.js";
import type { HandleState } from "../handles/HandleState.js";
import type { DrawLists, RenderItem } from "../internals/drawLists.js";
import { replaceItems, withMaterial } from "../internals/drawLists.js";
import { sourceOf } from "../internals/standIns.js";
import type { GBufferRender } from "../outlines/gBufferRender.js";
import { gBufferRenderOf } from "../outlines/gBufferRender.js";
import type { Recipe } from "../Recipe.js";
import { canBeSolid, isSurface } from "../solids.js";
import { Fading } from "./Fading.js";
import { faintFade, isBlended, minFade } from "./fades.js";
import type { Ghost } from "./ghostOrder.js";
import { indexOfGhosts, sortGhosts } from "./ghostOrder.js";
import type { GhostStandIns, LayerStandIns } from "./ghostStandIns.js";

// A handle with an opacity turns its opaque meshes into a ghost, which is drawn twice after the solid things: first its
// depth alone, and then its colour with blending. So only its nearest surface shows. A mesh that is partly solid, because of
// a region or of instances, keeps its usual draw too, and each draw discards the other's pixels. Whatever is not an opaque
// surface is just "faded": it is drawn once, with its alpha multiplied.

/** What one kind of renderer provides for ghosts. */
export interface GhostSupport {
  standIns: GhostStandIns;
  /** Tells whether a polygon offset is sure to move a material's depth away from the camera. */
  canOffset(material: Material): boolean;
  /** Whether each way of drawing has a pipeline of its own, which must be compiled before a fade needs it. */
  hasPipelines: boolean;
}

/** Rearranges the draws of one renderer for the handles that have an opacity. */
export class Ghosts {
  private readonly fading = new Fading();
  /** For each object whose pipelines have been compiled, the recipe of its handle at that time. */
  private readonly compiled = new WeakMap<Object3D, Recipe>();

  constructor(
    private readonly registry: HandleRegistry,
    private readonly support: GhostSupport,
  ) {}

  /** Tells whether `arrange` may change any of these draws. */
  affects(lists: DrawLists, scene: Object3D): boolean {
    const isAffected = (item: RenderItem): boolean =>
      this.fading.set(this.registry, scene, item).max > 0 || this.needsCompiling(item);
    return this.isActive(scene) && (lists.opaque.some(isAffected) || lists.transparent.some(isAffected));
  }

  /** Edits a render's sorted lists. */
  arrange(lists: DrawLists, scene: Object3D, camera: Camera): void {
    if (!this.isActive(scene)) return;
    const gBufferRender = gBufferRenderOf(camera);
    if (gBufferRender) this.chooseForOutlines(lists, scene, gBufferRender);
    else this.arrangePicture(lists, scene, camera);
    this.fading.release();
  }

  private isActive(scene: Object3D): boolean {
    return this.registry.hasGhosts && !this.registry.rendersData(scene);
  }

  private needsCompiling({ object }: RenderItem): boolean {
    const { handle } = this.fading;
    return this.support.hasPipelines && handle !== undefined && this.compiled.get(object) !== handle.recipe;
  }

  private arrangePicture(lists: DrawLists, scene: Object3D, camera: Camera): void {
    const { registry, fading } = this;
    const ghosts = new Map<HandleState, Ghost>();
    const faded: RenderItem[] = [];
    const compiledNow = new Map<Object3D, Recipe>();

    /** Takes note of an unblended draw's see-through pixels, and returns whether it still has solid ones. */
    const divide = (item: RenderItem): boolean => {
      const { object, material } = item;
      const { min, max, handle, nearest } = fading.set(registry, scene, item);
      if (!handle || isBlended(material) || !material.colorWrite) return true;
      // A draw that is only there to be compiled changes no pixel, since it discards them all.
      const compiles = this.needsCompiling(item);
      if (compiles) compiledNow.set(object, handle.recipe);
      if (!isSurface(object) || !canBeSolid(material)) {
        if (max <= minFade && !compiles) return true;
        faded.push(withMaterial(item, this.support.standIns.faded.of(material)));
        return compiles && max > minFade;
      }
      if (compiles || (max > minFade && min < 1 - minFade)) {
        if (!ghosts.has(handle))
          ghosts.set(handle, {
            handle,
            outer: "isMaterial" in handle.root ? nearest : registry.outerOf(handle),
            items: [],
          });
        ghosts.get(handle)?.items.push(item);
      }
      return compiles || min <= minFade;
    };

    replaceItems(lists.opaque, lists.opaque.filter(divide));
    for (const [object, recipe] of compiledNow) this.compiled.set(object, recipe);
    for (const list of [lists.transmissive, lists.transparent, lists.transparentDoublePass])
      this.fadeGlass(list ?? [], scene);
    if (ghosts.size + faded.length === 0) return;

    const sorted = sortGhosts([...ghosts.values()], registry);
    const transparent = faded.concat(lists.transparent);
    const index = Math.max(indexOfGhosts(transparent, sorted, camera), faded.length);
    const draws = transparent.slice(0, index);
    for (const { items } of sorted) {
      for (const kind of ["depth", "color"] as const) this.addLayerDraws(items, kind, draws);
    }
    replaceItems(lists.transparent, draws.concat(transparent.slice(index)));
  }

  /** Glass must keep its place in its list, where three gives it the picture behind it. */
  private fadeGlass(list: RenderItem[], scene: Object3D): void {
    for (const [index, item] of list.entries()) {
      if (!isBlended(item.material) && this.fading.set(this.registry, scene, item).max > minFade)
        list[index] = withMaterial(item, this.support.standIns.faded.of(item.material));
    }
  }

  private addLayerDraws(items: readonly RenderItem[], kind: keyof LayerStandIns, draws: RenderItem[]): void {
    const { standIns, canOffset } = this.support;
    let standIn: Material | undefined;
    for (const item of items) {
      // Draws are sorted by material, so most repeat the last one's.
      if (!standIn || sourceOf(standIn) !== item.material)
        standIn = (canOffset(item.material) ? standIns.exact : standIns.lenient)[kind].of(item.material);
      draws.push(withMaterial(item, standIn));
    }
  }

  /** Keeps the draws that have pixels of the render's subject. */
  private chooseForOutlines(lists: DrawLists, scene: Object3D, render: GBufferRender): void {
    const isWanted = (item: RenderItem): boolean => {
      const { min, max } = this.fading.set(this.registry, scene, item);
      render.hasGhosts ||= max > faintFade;
      return render.subject === "solids" ? min <= faintFade : max > faintFade;
    };
    for (const list of [lists.opaque, lists.transmissive ?? [], lists.transparent])
      replaceItems(list, list.filter(isWanted));
  }
}
