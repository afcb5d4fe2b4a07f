import type { Object3D, RenderTarget, Texture } from "three";
import type { HandleRegistry } from "./HandleRegistry.js";

// A picture that is drawn under a handle, and then shown by a surface under the same one, would be converted twice.
// So that handle is deferred: it leaves the picture in colour, for the surface to convert. That needs no knowledge of
// the surface's shader, and is right under any tint and tone mapping.

/** Who has shown a target's picture: the id of a surface's handle, 0 for anyone else, or a target that it was copied to. */
type Consumers = Set<number | TargetUsage>;

interface TargetUsage {
  /** Since it was last drawn, and before that. */
  consumers: Consumers;
  previousConsumers: Consumers;
}

/** three's `CubeUVReflectionMapping`, which newer releases do not export. */
const cubeUVMapping: number = 306;

/** An environment holds light, which no handle changes, and may be baked only once. */
const isEnvironmentMap = ({ texture }: RenderTarget): boolean =>
  "isCubeTexture" in texture || texture.mapping === cubeUVMapping;

/** Follows one renderer's renders and targets, to say which handle each defers. */
export class InnerRenders {
  /** Whether the last picture that a mirror or glass drew for itself was left in colour. */
  wasLastDeferred = false;
  /** Those under way, by how many lie around each. */
  private renders: ({ scene: Object3D; target: RenderTarget | null } | undefined)[] = [];
  private readonly usages = new WeakMap<Texture, TargetUsage>();

  constructor(private readonly registry: HandleRegistry) {}

  /** Returns whether no other render lies around this one. */
  onRenderStart(scene: Object3D, target: RenderTarget | null, depth: number): boolean {
    this.renders.length = depth;
    const isOutermost = !this.renders.some(Boolean);
    this.renders.push({ scene, target });
    // A target may hold depth alone.
    const usage = target?.texture && this.usageOf(target.texture);
    if (usage?.consumers.size)
      Object.assign(usage, { previousConsumers: usage.consumers, consumers: new Set() });
    return isOutermost;
  }

  /** Call it once the code that drew has returned. three's own depth is too high for good after a hook has thrown. */
  reset(): void {
    this.renders = [];
  }

  /** A draw to `target` has read a render target's texture. */
  recordConsumer(texture: Texture, handleId: number | undefined, target: RenderTarget | null): void {
    this.usageOf(texture).consumers.add(handleId ?? (target?.texture ? this.usageOf(target.texture) : 0));
  }

  /** Drops what is known of who shows a picture. */
  forget(texture: Texture): void {
    this.usages.delete(texture);
  }

  /** The id of the handle that a scene's draws to a target leave out, or 0. */
  deferredId(scene: Object3D, target: RenderTarget | null): number {
    const { registry } = this;
    if (!target?.texture || registry.rendersData(scene)) return 0;
    if (isEnvironmentMap(target))
      return registry.nearest(scene)?.region ? 0 : (registry.nearest(scene)?.id ?? 0);

    const ids = this.consumingHandles(this.usageOf(target.texture));
    if (ids.length > 0) return ids.length === 1 ? ids[0] : 0;
    // FragmentPoint in the middle of its own scene's render, a picture is a mirror's or a glass's, and is known at once.
    const outer = this.renders.find((render) => render?.scene === scene);
    if (!outer || outer.target === target) return 0;
    const id = registry.soleHandleOf(scene)?.id ?? 0;
    this.wasLastDeferred = id !== 0;
    return id;
  }

  private consumingHandles(first: TargetUsage): number[] {
    // A set's iterator also visits what is added on the way.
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
