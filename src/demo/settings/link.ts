import { GreyscaleMaterial, NoirPass, toGrey } from "three-noir";
import { defaultSettings, hosts, modes, type Settings } from "./settings.js";

/** Raise this only together with a migration: whatever a release linked to must open in every later one. */
const version = "1";

/** Holds every setting, so that a later change of a default or a preset cannot alter a stored link. */
export function toFragment(settings: Settings): string {
  return `#v=${version}&settings=${btoa(JSON.stringify(settings))}`;
}

const isPoint = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
const isNames = (value: unknown): boolean =>
  Array.isArray(value) && value.every((name) => typeof name === "string");
const isHex = (value: unknown): boolean => typeof value === "number";
const hasKeysOf = (model: object, value: object): boolean =>
  `${Object.keys(model).sort()}` === `${Object.keys(value).sort()}`;

function isWhole(settings: Settings): boolean {
  const { mode, host, material, objects, pass, split, street } = settings;
  // The library checks its own options, and throws on a bad one.
  new GreyscaleMaterial(material);
  new NoirPass(pass);
  toGrey([0, 0, 0], objects.formula);
  const defaults = defaultSettings();
  return (
    (["material", "objects", "pass"] as const).every((group) =>
      hasKeysOf(defaults[group], settings[group]),
    ) &&
    Object.hasOwn(modes, mode) &&
    Object.hasOwn(hosts, host) &&
    [split, objects.intensity].every((share) => Number.isFinite(share) && share >= 0 && share <= 1) &&
    [pass.keepColor ?? 0, pass.shadowTint, pass.highlightTint].every(isHex) &&
    [material.lightDirection, street.camera, street.target].every(isPoint) &&
    [street.stone, street.kept].every(isNames)
  );
}

/** Returns `undefined` if the link is damaged, or of an unknown version. */
export function fromFragment(fragment: string): Settings | undefined {
  try {
    const [, linkVersion, encoded] = decodeURIComponent(fragment).match(/^#v=(\d+)&settings=(.*)$/) ?? [];
    const settings: Settings = JSON.parse(atob(encoded));
    return linkVersion === version && isWhole(settings) ? settings : undefined;
  } catch {
    return undefined;
  }
}
