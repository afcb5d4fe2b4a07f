import { presets } from "three-noir";
import { checkSettings } from "./checkSettings.js";
import type { Settings } from "./settings.js";

// A link stores the look's options only where they differ from the library's defaults, which never change. So an
// option that a link does not name is neutral, and one that this version does not know is ignored.

/** Raise this only together with a migration, because every released link must open in every later release. */
const version = 5;

const defaults = { ...presets.plain, clay: 0 };

/** Returns the options of a pass or a handle that are not at the library's default. */
export function changedOptions(look: object): Record<string, unknown> {
  const isChanged = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(defaults, name));
  return Object.fromEntries(Object.entries(look).filter(isChanged));
}

/** The 32-bit FNV-1a hash, in hex. Changing any one character changes it. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

export function toFragment(settings: Settings): string {
  const json = JSON.stringify({ ...settings, look: changedOptions(settings.look) });
  const ascii = json.replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  // Base64url with no padding, which mail and chat programs leave alone.
  const base64 = btoa(ascii).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#v=${version}&check=${checksum(base64)}&settings=${base64}`;
}

/** Version 1 had other names for two settings. */
function fromVersion1({ host, pass, ...others }: Record<string, unknown>): object {
  return { ...others, route: host, look: pass };
}

/** Up to version 3, objects turned grey without clay, and the materials drew no outlines. */
function fromVersion3(stored: object): Settings {
  const settings = checkSettings(stored);
  const { route, look, shelved, objects } = settings;
  objects.clay = 0;
  if (route === "materials" && look.outline > 0) [shelved.outline, look.outline] = [look.outline, 0];
  return settings;
}

/** Returns `undefined` if the link is damaged, or of an unknown version. Text after the Base64 is ignored. */
export function fromFragment(fragment: string): Settings | undefined {
  try {
    const unescaped = fragment.replace(/%[2-7][\da-f]/gi, decodeURIComponent).replace(/&(amp;)+/g, "&");
    // The Base64 of a JSON object ends in a letter or a digit.
    const [, head, base64] = unescaped.match(/^#(.+?)&settings=([\w+/-]*[a-z\d])/i) ?? [];
    const stored = JSON.parse(atob(base64.replaceAll("-", "+").replaceAll("_", "/")));
    const check = `check=${checksum(base64)}`;
    if (head === "v=1") return fromVersion3(fromVersion1(stored));
    // Version 2 had no checksum.
    if (head === "v=2" || head === `v=3&${check}`) return fromVersion3(stored);
    // The settings that version 5 added have defaults which change nothing.
    return head === `v=4&${check}` || head === `v=${version}&${check}` ? checkSettings(stored) : undefined;
  } catch {
    return undefined;
  }
}
