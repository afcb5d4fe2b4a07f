import { Box3, type Material, MathUtils, type Object3D, Plane, type Scene, Sphere, Vector3 } from "three";
import { applyGreyscale, type GreyscaleHandle, type GreyscaleOptions, type NoirOptions } from "three-noir";
import type { Subject } from "../Subject.js";
import { type Settings, spotColorOptions } from "../settings/settings.js";
import type { Transitions } from "./Transitions.js";

const up = new Vector3(0, 1, 0);
/** The soft edge of the rising stone, over the object's height. */
const stoneFeather = 0.06;

/** The `applyGreyscale` calls of each mode. */
export class ModeHandles {
  private readonly handles = new Set<GreyscaleHandle>();
  private setUp = "";

  constructor(
    private readonly scene: Scene,
    private readonly subject: Subject,
    private readonly transitions: Transitions,
  ) {}

  /** `switched` are the meshes that take a `GreyscaleMaterial` in material mode. */
  update(settings: Settings, look: Required<NoirOptions>, switched: Iterable<Object3D>): void {
    const { mode, route } = settings;
    const setUp = [mode, route, this.subject.staging.greyMaterial].join();
    if (this.setUp !== setUp) this.dispose();
    this.setUp = setUp;

    if (mode === "material") this.greyAllBut(switched, settings.material);
    else if (mode === "objects") this.turnToStone(settings.objects);
    else if (mode === "spread") this.spreadColor(settings.spread);
    else if (route === "materials")
      this.applyLook(look as GreyscaleOptions, mode === "spot" && { saturation: 1 });
    else if (mode === "spot" && route === "postprocessing")
      this.applyLook(spotColorOptions(look).handle, { intensity: 0 });
  }

  /** Puts in the steps of a look that is blending in, so that the blend compiles nothing. */
  prepare(look: GreyscaleOptions): void {
    for (const handle of this.handles) handle.prepare(look);
  }

  dispose(): void {
    for (const handle of this.handles) handle.dispose();
    this.handles.clear();
  }

  private apply(target: Object3D | Material, options: GreyscaleOptions): void {
    this.handles.add(applyGreyscale(target, options));
  }

  private greyAllBut(meshes: Iterable<Object3D>, { formula, intensity }: GreyscaleOptions): void {
    this.apply(this.scene, { formula, intensity });
    const exempt = new Set(meshes);
    this.subject.root.traverse((object) => {
      if ("material" in object)
        this.apply(object, { formula, intensity: exempt.has(object) ? 0 : intensity });
    });
  }

  private turnToStone({ formula, intensity }: Settings["objects"]): void {
    const { materials, staging, items } = this.subject;
    for (const material of materials.get(staging.greyMaterial) ?? [])
      this.apply(material, { formula, intensity });
    for (const [name, item] of items) {
      const progress = this.transitions.of("stone", name);
      this.apply(item, { formula, intensity: progress > 0 ? intensity : 0, region: null });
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

  /** `whenKept` is what differs for the kept objects, if the mode has any. */
  private applyLook(options: GreyscaleOptions, whenKept: GreyscaleOptions | false): void {
    const { items, staging } = this.subject;
    this.apply(this.scene, options);
    if (!whenKept) return;
    for (const [name, item] of items)
      this.apply(item, { ...options, ...(staging.kept.includes(name) && whenKept) });
  }
}
