import type { Material, NodeBuilder, NodeFrame, Object3D, Renderer, Scene, Texture } from "three/webgpu";
import { afterFrame } from "../../core/afterFrame.js";
import { DrawState } from "../../core/handles/DrawState.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import { InnerRenders } from "../../core/handles/InnerRenders.js";
import { emptyMaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { roleOf, sourceOf } from "../../core/internals/standIns.js";
import { emptyRecipe } from "../../core/Recipe.js";
import { kindOfDraw, reflectorOf } from "../internals/builds.js";
import { spareResourcesOf } from "../internals/gpuLimits.js";
import type { RenderObject } from "../internals/renderer.js";
import { type VariantSource, variantNumber } from "../internals/variants.js";
import type { Float, Vec4 } from "../nodes/uniforms.js";
import { applyHandles, clayAmount } from "./applyHandles.js";
import { NodeViewState } from "./NodeViewState.js";
import { instanceKeyOf } from "./surface.js";
import { Variant } from "./Variant.js";

/** Selects the shader variant and computes the handle state for each draw of one renderer. */
export class NodeDraws implements VariantSource {
  readonly view: NodeViewState;
  readonly innerRenders: InnerRenders;
  /** Drops all references after a frame, so that its objects can be garbage collected. */
  readonly releaseAfterFrame = afterFrame(() => {
    this.material = undefined;
    this.state.clear();
    this.innerRenders.reset();
  });
  private readonly state = new DrawState();
  /** The variants by object and material. An object that never had a handle has none, and keeps three's own shader. */
  private readonly variants = new WeakMap<Object3D, WeakMap<Material, Variant>>();
  /** The draw whose render object three is fetching, if `accepts` has to inspect that object. */
  private pending: [Object3D, Material, Variant] | undefined;
  // These three identify the draw that `state` describes.
  private viewId = 0;
  private objectId = -1;
  private material: unknown;

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
    /** Makes a material report its builds. */
    private readonly hookMaterial: (material: Material) => void,
  ) {
    this.innerRenders = new InnerRenders(registry);
    this.view = new NodeViewState(renderer, this.innerRenders);
  }

  variantOf(object: Object3D, material: Material, scene: Scene): ReturnType<VariantSource["variantOf"]> {
    this.material = undefined;
    const state = this.stateOf({ object, material, scene });
    // The outlines need the handles only to tell a ghost's pixels from the solid ones.
    const known = this.variants.get(object)?.get(material);
    if (roleOf(material) === "outlines" && !known && !state.recipe.hasInAnyGrade("opacity")) return undefined;
    // A draw without a handle needs a variant only if it must tone map, as a HUD over a scene with a look does.
    const isNeeded =
      state.recipe !== emptyMaterialRecipe || (this.view.mapsTones && (state.view || "isQuadMesh" in object));
    const variant = isNeeded ? (known ?? Variant.of(object, state)).with(state) : known;
    if (!variant) return undefined;
    if (variant !== known && variant.recipe.hasInAnyGrade("clay")) this.hookMaterial(sourceOf(material));
    if (variant !== known) this.store(object, material, variant);
    if (!variant.fits || variant.nodeKey) this.pending = [object, material, variant];
    // The usual encoding replaces three's own render object, which would otherwise stay allocated.
    let slot = this.view.recipe === emptyRecipe.with("linear") ? 0 : variantNumber(this.view.recipe.key);
    if (variant.nodeKey) {
      slot += variant.slots.select(variant.nodeKey);
      if (!state.recipe.hasInAnyGrade("node")) variant.slots.disposeOthers();
    }
    return { slot, version: variant.number + instanceKeyOf(object, variant.recipe) };
  }

  accepts(renderObject: RenderObject): boolean {
    if (!this.pending) return true;
    const [object, material, variant] = this.pending;
    this.pending = undefined;

    if (variant.nodeKey) variant.slots.add(renderObject);
    if (!variant.fits)
      this.store(object, material, variant.within(spareResourcesOf(renderObject, this.renderer), material));
    return variant.fits;
  }

  /** Returns the amount of clay at a pixel, if the shader being built needs it. */
  clayOf(builder: NodeBuilder): Float | undefined {
    const variant = this.variants.get(builder.object)?.get(builder.material);
    return variant?.recipe.hasInAnyGrade("clay") ? clayAmount(variant, this) : undefined;
  }

  outputFilterOf(builder: NodeBuilder): ((color: Vec4) => Vec4) | undefined {
    const variant = this.variants.get(builder.object)?.get(builder.material);
    return variant && ((color) => applyHandles(color, variant, this));
  }

  onTargetTexture(texture: Texture, draw: Pick<NodeFrame, "object" | "material" | "scene">): void {
    if (this.view.current().outlineSubject) return;
    const [object, material] = [draw.object as Object3D, sourceOf(draw.material as Material)];
    const isMirror = reflectorOf(material) !== undefined;
    const sampler = { object, material, conversion: this.stateOf(draw).conversion, isMirror };
    this.innerRenders.recordSample(texture, sampler, this.renderer.getRenderTarget());
  }

  /** Returns the state of a draw. Each uniform calls this, and only the first call computes it. */
  stateOf({ object, material, scene }: Pick<NodeFrame, "object" | "material" | "scene">): DrawState {
    const { state, registry } = this;
    const view = this.view.current();
    if (view.id === this.viewId && object?.id === this.objectId && material === this.material) return state;
    this.releaseAfterFrame();
    this.viewId = view.id;
    this.objectId = object?.id ?? -1;
    this.material = material;

    const kind = object && material && kindOfDraw(object, material, registry.own(object) !== undefined);
    if (object && material && scene && kind !== "data")
      state.set(registry, view, scene, object, material, kind === "background");
    else state.clear();
    state.instances?.upload(this.renderer);
    return state;
  }

  private store(object: Object3D, material: Material, variant: Variant): void {
    this.variants.set(object, (this.variants.get(object) ?? new WeakMap()).set(material, variant));
  }
}
