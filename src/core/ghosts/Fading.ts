import type { InstancedMesh, Object3D } from "three";
import type { HandleRegistry } from "../handles/HandleRegistry.js";
import type { HandleState } from "../handles/HandleState.js";
import { hasInstances } from "../handles/InstanceIntensities.js";
import type { RenderItem } from "../internals/drawLists.js";
import { sourceOf } from "../internals/standIns.js";
import { instanceFactors, leadingHandle } from "../internals/virtualInstances.js";

/** The handles' effect on the opacity of one draw. */
export class Fading {
  /** The least and the greatest fade of its pixels. */
  min = 0;
  max = 0;
  /** The nearest handle that has an opacity. It may be solid for now. */
  handle: HandleState | undefined;
  /** The nearest handle of the draw's object, whatever its opacity. */
  nearest: HandleState | undefined;
  private readonly chain: HandleState[] = [];

  set(registry: HandleRegistry, scene: Object3D, { object, material }: RenderItem): this {
    this.min = this.max = this.chain.length = 0;
    this.handle = this.nearest = undefined;
    // The background has no parent.
    if (!object.parent && object !== scene && !hasInstances(object)) return this;
    this.nearest = registry.forSurface(object, scene);
    const isInstanced = hasInstances(object);
    if (isInstanced) this.nearest = leadingHandle(object as InstancedMesh, this.nearest, registry);
    registry.fillChain(this.chain, this.nearest, sourceOf(material));

    for (const handle of this.chain) {
      if (this.max === 0 && (handle.fade > 0 || (!this.handle && handle.recipe.has("opacity"))))
        this.handle = handle;
      this.max = Math.max(this.max, handle.fade);
      if (!handle.region) break;
    }
    const [first] = this.chain;
    const varies =
      first?.region ||
      (isInstanced &&
        first === this.nearest &&
        first &&
        instanceFactors(object as InstancedMesh, first, registry));
    if (!varies) this.min = this.max;
    return this;
  }

  /** Drops its references, so that a frame's objects can be garbage collected. */
  release(): void {
    this.handle = this.nearest = undefined;
    this.chain.length = 0;
  }
}
