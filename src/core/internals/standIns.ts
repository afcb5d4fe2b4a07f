import { Material } from "three";

// Outlines and ghosts draw a mesh again with its own shader, but with other settings. They put a stand-in for its
// material into the render list. three takes that for a material of its own, so the user's material is never edited.

/** Why a stand-in is drawn. src/core/ghosts/Ghosts.ts explains the last three. */
export type Role = "outlines" | "ghost depth" | "ghost color" | "faded";

/** For each property that differs from the source material's, a function that gives its value. */
export type Overrides = Record<string, (source: Material) => unknown>;

/** The symbol is shared by every copy of the library, whose handles must all recognise a stand-in. */
const linkKey = Symbol.for("three-noir stand-in");
type StandIn = Material & { [linkKey]: { source: Material; role: Role; version: number } };

export const materialId = (material: Material): number => (material as Material & { id: number }).id;

/** Returns the user's material behind a stand-in. Any other material is returned as it is. */
export const sourceOf = (material: Material): Material =>
  (material as Partial<StandIn>)[linkKey]?.source ?? material;

export const roleOf = (material: Material): Role | undefined => (material as Partial<StandIn>)[linkKey]?.role;

/** The properties by which three tells materials apart, and frees them. */
const ownKeys = new Set<PropertyKey>(["id", "uuid", "_listeners", "constructor"]);

/** Returns every property that a material has or inherits as data. Those of its class, such as methods, are left out. */
function keysOf(material: Material): PropertyKey[] {
  const keys = new Set(Reflect.ownKeys(material));
  // troika's materials inherit their properties from another material.
  for (const key in material) keys.add(key);
  return [...keys].filter((key) => !ownKeys.has(key));
}

/** The stand-ins of one kind, each made on first use and freed with its source. */
export class StandIns {
  private readonly standIns = new WeakMap<Material, StandIn>();
  private readonly prototypes = new WeakMap<object, Map<string, object>>();

  constructor(
    private readonly role: Role,
    private readonly overrides: Overrides,
  ) {}

  of(source: Material): Material {
    const standIn = this.standIns.get(source) ?? this.create(source);
    const link = standIn[linkKey];
    // A new property of the source takes effect with `needsUpdate`.
    if (link.version !== source.version) Object.setPrototypeOf(standIn, this.prototypeFor(source));
    link.version = source.version;
    return standIn;
  }

  private create(source: Material): StandIn {
    const blank = new Material();
    const standIn: StandIn = Object.create(this.prototypeFor(source), {
      id: Object.getOwnPropertyDescriptor(blank, "id") as PropertyDescriptor,
      uuid: { value: blank.uuid },
      _listeners: { value: {} },
      [linkKey]: { value: { source, role: this.role, version: source.version } },
    });
    this.standIns.set(source, standIn);
    source.addEventListener("dispose", () => blank.dispose.call(standIn));
    return standIn;
  }

  /**
   * Returns accessors that read and write a stand-in's source. Like materials share them. Inheriting from the source itself
   * would give each material a hidden class of its own in V8, and slow down every draw of a large scene.
   */
  private prototypeFor(source: Material): object {
    const base = Object.getPrototypeOf(source);
    const keys = keysOf(source);
    const shape = keys.map(String).join();
    const known = this.prototypes.get(base) ?? new Map<string, object>();
    this.prototypes.set(base, known);
    if (known.has(shape)) return known.get(shape) as object;

    // `WebGPURenderer` lists a material's accessors once for each constructor, and builds its cache keys from that list.
    const prototype = Object.create(base, { constructor: { value: class extends base.constructor {} } });
    for (const key of new Set([...keys, ...Object.keys(this.overrides)])) {
      const override = Object.hasOwn(this.overrides, key) ? this.overrides[key as string] : undefined;
      Object.defineProperty(prototype, key, {
        enumerable: Object.getOwnPropertyDescriptor(source, key)?.enumerable ?? true,
        get(this: StandIn): unknown {
          return override ? override(this[linkKey].source) : this[linkKey].source[key as keyof Material];
        },
        set(this: StandIn, value: unknown): void {
          Reflect.set(this[linkKey].source, key, value);
        },
      });
    }
    known.set(shape, prototype);
    return prototype;
  }
}

/** Returns overrides whose values do not depend on the source. */
export function constantOverrides(values: object): Overrides {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));
}
