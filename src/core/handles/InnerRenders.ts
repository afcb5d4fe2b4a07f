import type { Material, Object3D, RenderTarget, Texture } from "three";
import { materialsOf } from "../materialsOf.js";
import type { Conversion } from "./DrawState.js";
import type { HandleRegistry } from "./HandleRegistry.js";

// A render target that is drawn under a handle, and then shown on a surface under the same handle, would be converted
// twice. So the handle is skipped: it leaves the target in colour, and converts it as part of the surface. This needs
// no knowledge of the surface's shader, and is correct under any tint and tone mapping.

/**
 * The readers of a render target: the id of a surface's handle, `noHandle` for a surface without one, or another target that
 * copies it. Each maps to a test of whether it still shows the target.
 */
type Consumers = Map<number | TargetUsage, () => boolean>;

/** Stands for no handle, where a handle's id is expected. */
const noHandle = 0;
const always = (): boolean => true;

/** A draw that samples a render target. */
export interface Sampler {
  object: Object3D;
  material: Material;
  conversion: Conversion;
  /** Whether it is one of three's own mirrors or glass. Those detect a converted render themselves, to keep exempt objects in colour. */
  isMirror: boolean;
}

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

/**
 * Returns a test of whether a surface still shows a texture: it is in a scene, and its material still has the texture.
 * Being culled or hidden does not count, since a monitor is usually hidden while its own picture is rendered.
 */
function stillShows(object: Object3D, material: Material, texture: Texture): () => boolean {
  const hasTexture = (each: Material): boolean => Object.values(each).includes(texture);
  const isInScene = (each: Object3D | null): boolean =>
    each !== null && ("isScene" in each || isInScene(each.parent));
  const [reference, materialId, wasInScene, hadTexture] = [
    new WeakRef(object),
    material.uuid,
    isInScene(object),
    hasTexture(material),
  ];
  return () => {
    const surface = reference.deref();
    const current = surface && materialsOf(surface).find(({ uuid }) => uuid === materialId);
    return (
      current !== undefined &&
      (!wasInScene || isInScene(surface ?? null)) &&
      (!hadTexture || hasTexture(current))
    );
  };
}

/** Tracks the renders and render targets of one renderer, to decide which handle each render skips. */
export class InnerRenders {
  /** Whether the last inner render of a mirror or glass was left in colour. */
  wasLastSkipped = false;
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
      Object.assign(usage, { previousConsumers: usage.consumers, consumers: new Map() });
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
  recordSample(
    texture: Texture,
    { object, material, conversion, isMirror }: Sampler,
    target: RenderTarget | null,
  ): void {
    if (isMirror) {
      this.usages.delete(texture);
      return;
    }
    const { consumers } = this.usageOf(texture);
    if (typeof conversion === "object") {
      if (!consumers.has(conversion.id)) consumers.set(conversion.id, stillShows(object, material, texture));
    } else {
      const isCopy = conversion === "none" && target?.texture;
      consumers.set(isCopy ? this.usageOf(target.texture) : noHandle, always);
    }
  }

  /** Returns the id of the handle that is skipped when a scene renders to a target, or 0. */
  skippedHandleId(scene: Object3D, target: RenderTarget | null): number {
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
    this.wasLastSkipped = id !== 0;
    return id;
  }

  private consumingHandles(first: TargetUsage): number[] {
    // A set's iterator also visits the entries that are added during the loop.
    const found = new Set<number | TargetUsage>([first]);
    for (const each of found) {
      if (typeof each === "number") continue;
      for (const [consumer, isCurrent] of each.consumers.size ? each.consumers : each.previousConsumers) {
        if (isCurrent()) found.add(consumer);
      }
    }
    return [...found].filter((each) => typeof each === "number");
  }

  private usageOf(texture: Texture): TargetUsage {
    const usage = this.usages.get(texture) ?? { consumers: new Map(), previousConsumers: new Map() };
    this.usages.set(texture, usage);
    return usage;
  }
}
