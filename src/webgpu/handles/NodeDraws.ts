import type { NodeFrame, Renderer } from "three/webgpu";
import { DrawState } from "../../core/handles/DrawState.js";
import type { HandleRegistry } from "../../core/handles/HandleRegistry.js";
import { NodeView } from "./NodeView.js";

/** Finds the state of the draw whose uniforms three is updating. Each of them asks, and the first does the work. */
export class NodeDraws {
  readonly view = new NodeView();
  private readonly state = new DrawState(() => true);
  private renderId = -1;
  private objectId = -1;
  private material: unknown;

  constructor(
    private readonly renderer: Renderer,
    private readonly registry: HandleRegistry,
  ) {}

  /** Call it before each draw that three does not replay from a bundle. */
  invalidate(): void {
    this.objectId = -1;
  }

  stateOf({ renderId, camera, object, material, scene }: NodeFrame): DrawState {
    const { state, registry, renderer } = this;
    if (renderId === this.renderId && object?.id === this.objectId && material === this.material)
      return state;
    if (renderId !== this.renderId) this.view.begin(renderer, camera);
    this.renderId = renderId;
    this.objectId = object?.id ?? -1;
    this.material = material;

    const handle = object && scene && registry.forDraw(object, scene);
    if (handle && material) {
      const instances = handle.instancesOf(object);
      instances?.upload(renderer);
      state.set(handle, this.view, material, registry.isBackground(object), instances);
    } else {
      state.clear();
    }
    return state;
  }
}
