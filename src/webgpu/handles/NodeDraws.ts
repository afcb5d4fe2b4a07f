import type { Material, NodeBuilder, NodeFrame, Object3D, Renderer, Scene } from "three/webgpu";
import { DrawState } from "../../core/handles/DrawState.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import type { HandleState } from "../../core/handles/HandleState.js";
import { roleOf } from "../internals/builds.js";
import { type RenderObject, roomIn } from "../internals/room.js";
import { type VariantSource, variantNumber } from "../internals/variants.js";
import type { Vec4 } from "../nodes/uniforms.js";
import { finishColor } from "./finishColor.js";
import { NodeView } from "./NodeView.js";
import { Variant } from "./Variant.js";

/** Gives each draw of one renderer the shader and the state of its nearest handle. */
export class NodeDraws implements VariantSource {
  readonly view: NodeView;
  private readonly state = new DrawState();
  /** For each object, by material. One that never had a handle has none, and keeps three's own shader. */
  private readonly variants = new WeakMap<Object3D, WeakMap<Material, Variant>>();
  /** The draw whose render object three is fetching, if that needs a look. */
  private pending: [Object3D, Material, Variant] | undefined;
  private viewId = 0;
  private objectId = -1;
  private material: unknown;

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
  ) {
    this.view = new NodeView(renderer);
  }

  variantOf(object: Object3D, material: Material, scene: Scene): number {
    this.objectId = -1;
    const handle = this.handleOf(object, material, scene);
    const known = this.variants.get(object)?.get(material);
    const view = this.view.current();
    const ofEncoding = variantNumber(view.encoding.recipe.key);
    if (!handle) return known ? known.number + ofEncoding : 0;

    handle.update(view);
    const variant = (known ?? Variant.of(object)).with(handle);
    if (variant !== known) this.store(object, material, variant);
    if (!variant.fits || variant.mask) this.pending = [object, material, variant];
    return variant.number + ofEncoding;
  }

  accepts(renderObject: RenderObject): boolean {
    if (!this.pending) return true;
    const [object, material, variant] = this.pending;
    this.pending = undefined;
    if (variant.mask) variant.maskHolders.add(renderObject);
    if (!variant.fits)
      this.store(object, material, variant.within(roomIn(renderObject, this.renderer), material));
    return variant.fits;
  }

  finisherOf(builder: NodeBuilder): ((color: Vec4) => Vec4) | undefined {
    const variant = this.variants.get(builder.object)?.get(builder.material);
    return variant && ((color) => finishColor(color, variant, this));
  }

  /** The state of the draw whose uniforms three is updating. Each of them asks, and the first does the work. */
  stateOf({ object, material, scene }: NodeFrame): DrawState {
    const { state } = this;
    const view = this.view.current();
    if (view.id === this.viewId && object?.id === this.objectId && material === this.material) return state;
    // The state must not keep the last draw's objects alive.
    if (this.viewId === 0) queueMicrotask(() => this.letGo());
    this.viewId = view.id;
    this.objectId = object?.id ?? -1;
    this.material = material;

    const handle = object && scene && material && this.handleOf(object, material, scene);
    if (handle && material) {
      const instances = handle.instancesOf(object);
      instances?.upload(this.renderer);
      handle.update(view);
      state.set(handle, view, material, roleOf(object, material) === "background", instances);
    } else {
      state.clear();
    }
    return state;
  }

  private letGo(): void {
    this.viewId = 0;
    this.material = undefined;
    this.state.clear();
  }

  private handleOf(object: Object3D, material: Material, scene: Scene): HandleState | undefined {
    const role = this.registry.own(object) ? "surface" : roleOf(object, material);
    return role === "data" ? undefined : this.registry.forDraw(object, scene, role === "background");
  }

  private store(object: Object3D, material: Material, variant: Variant): void {
    const known = this.variants.get(object)?.get(material);
    if (known !== variant) for (const renderObject of known?.maskHolders ?? []) renderObject.dispose();
    this.variants.set(object, (this.variants.get(object) ?? new WeakMap()).set(material, variant));
  }
}
