import { Box3, MathUtils, type Object3D, Plane, type Scene, Sphere, Vector3 } from "three";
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
    if (this.setUp !== `${mode} ${route}`) this.dispose();
    this.setUp = `${mode} ${route}`;

    if (mode === "material") this.greyAllBut(switched, settings.material);
    else if (mode === "objects") this.turnToStone(settings.objects);
    else if (mode === "spread") this.spreadColor(settings.spread);
    else if (mode === "spot")
      this.keepChosen(route === "materials" ? (look as GreyscaleOptions) : spotColorOptions(look).handle);
    else if (route === "materials") this.apply(this.scene, look as GreyscaleOptions);
  }

  dispose(): void {
    for (const handle of this.handles) handle.dispose();
    this.handles.clear();
  }

  private apply(object: Object3D, options: GreyscaleOptions): void {
    this.handles.add(applyGreyscale(object, options));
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
    for (const [name, item] of this.subject.items) {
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

  private keepChosen(options: GreyscaleOptions): void {
    this.apply(this.scene, options);
    for (const [name, item] of this.subject.items) {
      this.apply(item, {
        ...options,
        intensity: (options.intensity ?? 1) * (1 - this.transitions.of("kept", name)),
      });
    }
  }
}
