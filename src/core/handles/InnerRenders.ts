import type { Object3D, RenderTarget, Texture } from "three";
import type { HandleRegistry } from "./HandleRegistry.js";

// A render target that is drawn under a handle, and then shown on a surface under the same handle, would be converted
// twice. So the handle is deferred: it leaves the target in colour, and converts it as part of the surface. This needs
// no knowledge of the surface's shader, and is correct under any tint and tone mapping.

/**
 * The readers of a render target: the id of a surface's handle, 0 for a surface without one, or another target that
 * copies it.
 */
type Consumers = Set<number | TargetUsage>;

interface TargetUsage {
  /** The consumers since the target was last rendered, and those of the render before. */
  consumers: Consumers;
  previousConsumers: Consumers;
}

/** three's `CubeUVReflectionMapping`, which newer releases do not export. */
const cubeUVMapping: number = 306;

/**
 * Tells whether a target is an environment map. Such a map stores light, which handles do not change, and may be baked
 * only once.
 */
const isEnvironmentMap = ({ texture }: RenderTarget): boolean =>
  "isCubeTexture" in texture || texture.mapping === cubeUVMapping;

/** Tracks the renders and render targets of one renderer, to decide which handle each render defers. */
export class InnerRenders {
  /** Whether the last inner render of a mirror or glass was left in colour. */
  wasLastDeferred = false;
  /** The renders in progress, indexed by nesting depth. */
  private renders: ({ scene: Object3D; target: RenderTarget | null } | undefined)[] = [];
  private readonly usages = new WeakMap<Texture, TargetUsage>();

  constructor(private readonly registry: HandleRegistry) {}

  /** Records the start of a render, and returns whether it is the outermost one. */
  onRenderStart(scene: Object3D, target: RenderTarget | null, depth: number): boolean {
    this.renders.length = depth;
    const isOutermost = !this.renders.some(Boolean);
    this.renders.push({ scene, target });
    // A depth-only target has no texture.
    const usage = target?.texture && this.usageOf(target.texture);
    if (usage?.consumers.size)
      Object.assign(usage, { previousConsumers: usage.consumers, consumers: new Set() });
    return isOutermost;
  }

  /**
   * Forgets the renders in progress. Call it after each frame, because three's nesting depth stays too high once a hook
   * has thrown.
   */
  reset(): void {
    this.renders = [];
  }

  /** Records that a draw to `target` has sampled the texture of a render target. */
  recordConsumer(texture: Texture, handleId: number | undefined, target: RenderTarget | null): void {
    this.usageOf(texture).consumers.add(handleId ?? (target?.texture ? this.usageOf(target.texture) : 0));
  }

  /** Forgets the consumers of a render target's texture. */
  forget(texture: Texture): void {
    this.usages.delete(texture);
  }

  /** Returns the id of the handle that is deferred when a scene renders to a target, or 0. */
  deferredId(scene: Object3D, target: RenderTarget | null): number {
    const { registry } = this;
    if (!target?.texture || registry.rendersData(scene)) return 0;
    if (isEnvironmentMap(target))
      return registry.nearest(scene)?.region ? 0 : (registry.nearest(scene)?.id ?? 0);

    const ids = this.consumingHandles(this.usageOf(target.texture));
    if (ids.length > 0) return ids.length === 1 ? ids[0] : 0;
    // A render nested in one of the same scene is a mirror's or glass's, so its consumer is known in the first frame.
    const outer = this.renders.find((render) => render?.scene === scene);
    if (!outer || outer.target === target) return 0;
    const id = registry.soleHandleOf(scene)?.id ?? 0;
    this.wasLastDeferred = id !== 0;
    return id;
  }

  private consumingHandles(first: TargetUsage): number[] {
    // A set's iterator also visits the entries that are added during the loop.
    const found: Consumers = new Set([first]);
    for (const each of found) {
      if (typeof each !== "number")
        for (const consumer of each.consumers.size ? each.consumers : each.previousConsumers)
          found.add(consumer);
    }
    return [...found].filter((each) => typeof each === "number");
  }

  private usageOf(texture: Texture): TargetUsage {
    const usage = this.usages.get(texture) ?? { consumers: new Set(), previousConsumers: new Set() };
    this.usages.set(texture, usage);
    return usage;
  }
}
