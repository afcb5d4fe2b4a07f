import type { RenderObject } from "../internals/renderer.js";
import { variantNumber } from "../internals/variants.js";
/**
 * The render objects of one object and material, by region node. Each node keeps its own while its handle lives, so that
 * returning to it builds nothing. The first node takes over three's own render object.
 */
export class NodeSlots {
  private firstKey: string | undefined;
  private current = 0;
  private readonly slots = new Map<RenderObject, number>();

  /** Returns the slot for a variant's region nodes. */
  select(nodeKey: string): number {
    this.firstKey ??= nodeKey;
    this.current = nodeKey === this.firstKey ? 0 : variantNumber(nodeKey);
    return this.current;
  }

  /** Records a render object of the selected slot. */
  add(renderObject: RenderObject): void {
    this.slots.set(renderObject, this.current);
  }

  disposeOthers(): void {
    for (const [renderObject, slot] of this.slots) {
      if (slot === this.current) continue;
      renderObject.dispose();
      this.slots.delete(renderObject);
    }
  }
}
