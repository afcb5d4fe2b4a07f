import { Box3, type Material, MathUtils, type Object3D, Plane, type Scene, Sphere, Vector3 } from "three";
import { applyGreyscale, type GreyscaleHandle, type GreyscaleOptions } from "three-noir";
import type { Subject } from "../Subject.js";
import type { Plan } from "../settings/plan.js";
import type { Settings } from "../settings/settings.js";
import type { Transitions } from "./Transitions.js";

const up = new Vector3(0, 1, 0);
/** The soft edge of the rising stone, over the object's height. */
const stoneFeather = 0.06;

/** The `applyGreyscale` calls of each mode. */
export class ModeHandles {
  private readonly handles = new Map<Object3D | Material, GreyscaleHandle>();
  /** Identifies which objects have handles. When it changes, the handles are made again. */
  private setUp = "";

  constructor(
    private readonly scene: Scene,
    private readonly subject: Subject,
    private readonly transitions: Transitions,
  ) {}

  /** `switched` are the meshes that take a `GreyscaleMaterial` in material mode. */
  update(settings: Settings, plan: Plan, switched: Iterable<Object3D>): void {
    const { mode, route } = settings;
    const setUp = [
      mode,
      mode === "spot" && route,
      Boolean(plan.handle),
      this.subject.staging.greyMaterial,
    ].join();
    if (this.setUp !== setUp) this.dispose();
    this.setUp = setUp;

    if (mode === "material") this.greyAllBut(switched, settings.material);
    else if (mode === "objects") this.turnToStone(settings.objects);
    else if (mode === "spread") this.spreadColor(settings.spread);
    else if (mode === "xray") this.makeGhost(settings.xray);
    else if (plan.handle) this.applyLook(plan.handle, plan.kept);
  }

  /** Compiles the steps of a look in advance, so that blending to it compiles nothing. */
  prepare(look: GreyscaleOptions): void {
    for (const handle of this.handles.values()) handle.prepare(look);
  }

  dispose(): void {
    for (const handle of this.handles.values()) handle.dispose();
    this.handles.clear();
  }

  private apply(target: Object3D | Material, options: GreyscaleOptions): void {
    this.handles.set(target, applyGreyscale(target, options));
  }

  private remove(target: Object3D): void {
    this.handles.get(target)?.dispose();
    this.handles.delete(target);
  }

  private greyAllBut(meshes: Iterable<Object3D>, { formula, intensity }: GreyscaleOptions): void {
    this.apply(this.scene, { formula, intensity });
    const exempt = new Set(meshes);
    this.subject.root.traverse((object) => {
      if ("material" in object)
        this.apply(object, { formula, intensity: exempt.has(object) ? 0 : intensity });
    });
  }

  private turnToStone(options: Settings["objects"]): void {
    const { materials, staging, items } = this.subject;
    for (const material of materials.get(staging.greyMaterial) ?? []) this.apply(material, options);
    for (const [name, item] of items) {
      const progress = this.transitions.of("stone", name);
      this.apply(item, { ...options, intensity: progress > 0 ? options.intensity : 0, region: null });
      if (progress === 0 || progress === 1) continue;
      const { min, max } = new Box3().setFromObject(item);
      const regionFeather = stoneFeather * (max.y - min.y);
      const level = MathUtils.lerp(min.y - regionFeather, max.y + regionFeather, progress);
      if (Number.isFinite(level)) this.apply(item, { region: new Plane(up, -level), regionFeather });
    }
  }

  private spreadColor({ formula, intensity, reach, softness }: Settings["spread"]): void {
    const radius = reach * this.subject.reach;
    const region = this.subject.staging.sources.map(
      (point) => new Sphere(new Vector3(...point), radius * this.transitions.of("sources", point)),
    );
    this.apply(this.scene, {
      formula,
      intensity,
      region,
      regionInvert: true,
      regionFeather: softness * radius,
    });
  }

  /** Only a solid or fading item has a handle of its own, since each handle's ghost is a layer. */
  private makeGhost({ outline, ...ghost }: Settings["xray"]): void {
    this.apply(this.scene, ghost);
    for (const [name, item] of this.subject.items) {
      const progress = this.transitions.of("solid", name);
      if (progress > 0) this.apply(item, { ...ghost, intensity: ghost.intensity * (1 - progress) });
      else this.remove(item);
    }
  }

  /** `whenKept` is what differs for the kept objects, if the mode has any. */
  private applyLook(options: GreyscaleOptions, whenKept?: GreyscaleOptions): void {
    const { items, staging } = this.subject;
    this.apply(this.scene, options);
    if (!whenKept) return;
    for (const [name, item] of items)
      this.apply(item, { ...options, ...(staging.kept.includes(name) && whenKept) });
  }
}
