import {
  AdditiveBlending,
  type Material,
  MathUtils,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Scene,
} from "three";
import { applyGreyscale, type GreyscaleHandle, GreyscaleMaterial } from "three-noir";
import type { Subject } from "../Subject.js";
import { type Settings, spotGrey } from "../settings/settings.js";

const fadeSeconds = 0.6;

/** One mesh, sprite or line. */
interface Part {
  object: Mesh;
  item: string | undefined;
  handle: GreyscaleHandle;
  own: Material;
  /** What it wears in material mode. Glows, sprites and lines have none, and are faded instead. */
  twin: GreyscaleMaterial | undefined;
  /** How far it has faded to stone, and to being kept in colour. */
  stone: number;
  kept: number;
}

function twinOf(material: MeshStandardMaterial): GreyscaleMaterial {
  const { map, color, side, transparent, opacity, alphaTest, depthWrite, vertexColors, flatShading } =
    material;
  const shared = { map, color, side, transparent, opacity, alphaTest, depthWrite, vertexColors, flatShading };
  // Fog comes after the grey, and would tint it.
  return new GreyscaleMaterial({ ...shared, fog: false });
}

/** Dresses a subject's objects for each mode: in their own materials, faded, or in `GreyscaleMaterial`. */
export class Wardrobe {
  private readonly parts = new Map<Object3D, Part>();
  private readonly twins = new Map<Material, GreyscaleMaterial>();

  constructor(
    private readonly scene: Scene,
    private readonly subject: Subject,
  ) {
    const names = new Map([...subject.items].map(([name, object]) => [object, name]));
    const collect = (object: Object3D, inherited?: string): void => {
      const item = names.get(object) ?? inherited;
      if ("material" in object) this.addPart(object as Mesh, item);
      for (const child of object.children) collect(child, item);
    };
    collect(subject.root);
    this.advanceFades(fadeSeconds);
  }

  /** The item that a click on this object chooses. A click passes through glows. */
  itemOf(object: Object3D): string | undefined {
    const part = this.parts.get(object);
    return part?.own.blending === AdditiveBlending ? undefined : part?.item;
  }

  /** Moves each object towards the subject's staging. Returns whether any moved. */
  advanceFades(seconds: number): boolean {
    let hasMoved = false;
    for (const key of ["stone", "kept"] as const) {
      const chosen = new Set<string | undefined>(this.subject.staging[key]);
      for (const part of this.parts.values()) {
        const goal = chosen.has(part.item) ? 1 : 0;
        hasMoved ||= part[key] !== goal;
        part[key] = MathUtils.clamp(
          goal,
          part[key] - seconds / fadeSeconds,
          part[key] + seconds / fadeSeconds,
        );
      }
    }
    return hasMoved;
  }

  dress(settings: Settings): void {
    const { mode } = settings;
    if (mode === "noir") {
      this.undress();
      return;
    }
    const { formula, intensity } = mode === "spot" ? spotGrey(settings.pass) : settings[mode];
    applyGreyscale(this.scene, { formula, intensity: mode === "objects" ? 0 : intensity });
    if (mode === "material") for (const twin of this.twins.values()) twin.setValues(settings.material);
    for (const { object, handle, own, twin, stone, kept } of this.parts.values()) {
      const shares = { material: twin ? 0 : 1, objects: stone, spot: 1 - kept };
      object.material = mode === "material" && twin ? twin : own;
      handle.formula = formula;
      handle.intensity = intensity * shares[mode];
    }
  }

  /** Leaves everything in colour, and in its own material. */
  undress(): void {
    applyGreyscale(this.scene, { intensity: 0 });
    for (const { object, handle, own } of this.parts.values()) {
      object.material = own;
      handle.intensity = 0;
    }
  }

  dispose(): void {
    this.undress();
    for (const { handle } of this.parts.values()) handle.dispose();
    for (const twin of this.twins.values()) twin.dispose();
  }

  private addPart(object: Mesh, item: string | undefined): void {
    const own = object.material as MeshStandardMaterial;
    const isSurface = object.isMesh && own.blending !== AdditiveBlending;
    if (isSurface && !this.twins.has(own)) this.twins.set(own, twinOf(own));
    const handle = applyGreyscale(object, { intensity: 0 });
    this.parts.set(object, { object, item, handle, own, twin: this.twins.get(own), stone: 0, kept: 0 });
  }
}
