import { type PresetName, presets } from "three-noir";
import { checksum } from "./link.js";
import { activeGroup, type LookSettings, lookInUse, type Settings, usesLook } from "./settings.js";

/** Counts the options in which the current look differs from a preset. Fitted levels and the seed do not count. */
function distanceTo(name: PresetName, settings: Settings): number {
  const look = lookInUse(settings, settings.look);
  return Object.entries(lookInUse(settings, presets[name] as LookSettings)).filter(
    ([key, value]) => key !== "seed" && JSON.stringify(value) !== JSON.stringify(Reflect.get(look, key)),
  ).length;
}

/** Returns the preset that is most like the current look, and whether it is that very look. */
export function nearestPreset(settings: Settings): { name: PresetName; isExact: boolean } {
  const [{ name, distance }] = (Object.keys(presets) as PresetName[])
    .map((name) => ({ name, distance: distanceTo(name, settings) }))
    .sort((a, b) => a.distance - b.distance);
  return { name, isExact: distance === 0 };
}

/** Names a look for a saved file. One that is not a preset gets a hash of its settings, so that two looks get two names. */
export function lookName(settings: Settings): string {
  const { mode, clay, route } = settings;
  const hash = checksum(JSON.stringify(activeGroup(settings))).slice(0, 4);
  if (!usesLook(mode)) return `${mode} ${hash}`;
  const { name, isExact } = nearestPreset(settings);
  const routeName = { NoirRenderer: "", postprocessing: "bloom", materials: "surface" }[route];
  const extras = [
    mode === "spot" ? "spot colour" : clay > 0 && "clay",
    routeName,
    !isExact && `edited ${hash}`,
  ];
  return [name, ...extras.filter(Boolean)].join(", ");
}
