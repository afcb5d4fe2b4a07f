import { presets } from "three-noir";
import { checkSettings } from "./checkSettings.js";
import type { Settings } from "./settings.js";

// A link holds the look's options only where they differ from the library's defaults, which never change. So an
// option that a link does not name is neutral, and one that this version does not know is passed over.

/** Raise this only together with a migration: whatever a release linked to must open in every later one. */
const version = 2;

/** The options of a look that are not at the library's default. */
export function changedOptions(look: object): Record<string, unknown> {
  const isChanged = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(presets.plain, name));
  return Object.fromEntries(Object.entries(look).filter(isChanged));
}

export function toFragment(settings: Settings): string {
  const json = JSON.stringify({ ...settings, look: changedOptions(settings.look) });
  // Base64url with no padding, which mail and chat programs leave alone.
  return `#v=${version}&settings=${btoa(json).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Version 1 had other names for two settings. */
function fromVersion1({ host, pass, ...others }: Record<string, unknown>): object {
  return { ...others, route: host, look: pass };
}

/** Returns `undefined` if the link is damaged, or of an unknown version. What follows the Base64 is passed over. */
export function fromFragment(fragment: string): Settings | undefined {
  try {
    const unescaped = fragment.replace(/%[2-7][\da-f]/gi, decodeURIComponent);
    const [, linkVersion, base64] = unescaped.match(/^#v=(\d+)&settings=([\w+/-]+)/) ?? [];
    const stored = JSON.parse(atob(base64.replaceAll("-", "+").replaceAll("_", "/")));
    if (linkVersion === "1") return checkSettings(fromVersion1(stored));
    return Number(linkVersion) === version ? checkSettings(stored) : undefined;
  } catch {
    return undefined;
  }
}
