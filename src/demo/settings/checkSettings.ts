import { Color, MathUtils, Object3D, Vector2, Vector3 } from "three";
import {
  applyGreyscale,
  filmFormula,
  GreyscaleMaterial,
  type GreyscaleOptions,
  type Levels,
  NoirPass,
  presets,
} from "three-noir";
import { maxSources, type Point, type Staging } from "../Subject.js";
import {
  defaultSettings,
  type LookSettings,
  modes,
  orientations,
  printSizes,
  routes,
  type Settings,
  subjectKeys,
} from "./settings.js";

/** The largest valid coordinate. No gesture reaches it, and the subject is out of sight long before. */
const maxCoordinate = 1000;

const neutralLevels: Levels = { blackPoint: 0, whitePoint: 1, gamma: 1 };

function check(isGood: boolean): asserts isGood {
  if (!isGood) throw new TypeError("A setting is damaged.");
}

/** The stored values for the keys of `defaults`, and the default for any that is missing. */
function withDefaults<Group extends object>(defaults: Group, stored: unknown = {}): Group {
  check(typeof stored === "object" && stored !== null);
  const entries = Object.entries(defaults).map(([key, value]) => [
    key,
    key in stored ? Reflect.get(stored, key) : value,
  ]);
  return Object.fromEntries(entries);
}

function toJSON(value: unknown): unknown {
  if (value instanceof Color) return value.getHex();
  if (value instanceof Vector2 || value instanceof Vector3) return value.toArray();
  return Array.isArray(value) ? value.map(toJSON) : value;
}

/** Validates options through the library, which throws on a bad one and clamps one that is out of range. */
function asTakenBy<Group extends object>(create: (options: Group) => object, options: Group): Group {
  const taker = create(options);
  return Object.fromEntries(
    Object.keys(options).map((key) => [key, toJSON(Reflect.get(taker, key))]),
  ) as Group;
}

function clamped(value: number, min: number, max: number): number {
  check(Number.isFinite(value));
  return MathUtils.clamp(value, min, max);
}

function checkStaging(staging: Staging): Staging {
  const isPoint = (point: Point): boolean =>
    point.length === 3 &&
    point.every((value) => typeof value === "number" && Math.abs(value) <= maxCoordinate);
  const { camera, target, sources, stone, kept, solid, greyMaterial } = staging;
  check([camera, target, ...sources].every(isPoint) && sources.length <= maxSources);
  check(
    [stone, kept, solid, [greyMaterial]].every((names) => names.every((name) => typeof name === "string")),
  );
  return staging;
}

/** Returns complete settings from stored ones. It throws if they are damaged. */
export function checkSettings(stored: object): Settings {
  const defaults = defaultSettings();
  const given = withDefaults(defaults, stored);
  check("mode" in stored && Object.hasOwn(modes, given.mode) && Object.hasOwn(routes, given.route));
  check(["colour", "marks"].includes(given.comparison) && subjectKeys.includes(given.subject));
  check(given.printSize === "screen" || Object.hasOwn(printSizes, given.printSize));
  check(orientations.includes(given.orientation) && ["preset", "auto", "manual"].includes(given.levels));
  const { outline, ...ghost } = withDefaults(defaults.xray, given.xray);
  const { fitted, adapted } = given;
  const handle = (options: GreyscaleOptions): object => applyGreyscale(new Object3D(), options);
  const { reach, softness, ...spread } = withDefaults(defaults.spread, given.spread);
  const pass = (options: Partial<LookSettings>): object => new NoirPass(options);
  for (const stock of Object.values(given.stocks)) filmFormula(stock);
  return {
    ...given,
    material: asTakenBy(
      (options) => new GreyscaleMaterial(options),
      withDefaults(defaults.material, given.material),
    ),
    objects: asTakenBy(handle, withDefaults(defaults.objects, given.objects)),
    spread: { ...asTakenBy(handle, spread), reach: clamped(reach, 0, 4), softness: clamped(softness, 0, 1) },
    look: asTakenBy<LookSettings>(pass, withDefaults(presets.plain as LookSettings, given.look)),
    xray: { ...asTakenBy(handle, ghost), outline: clamped(outline, 0, 1) },
    fitted: fitted && {
      to: `${fitted.to}`,
      levels: asTakenBy<Levels>(pass, withDefaults(neutralLevels, fitted.levels)),
    },
    adapted: adapted && asTakenBy(handle, { formula: adapted }).formula,
    shelved: asTakenBy(pass, given.shelved),
    clay: clamped(given.clay, 0, 1),
    split: clamped(given.split, 0, 1),
    street: checkStaging(withDefaults(defaults.street, given.street)),
    stillLife: checkStaging(withDefaults(defaults.stillLife, given.stillLife)),
    gearbox: checkStaging(withDefaults(defaults.gearbox, given.gearbox)),
  };
}
