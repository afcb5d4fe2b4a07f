import { filmFormula } from "../formulas/filmFormula.js";
import { type NoirOptions, passOptions } from "./options.js";

export type PresetName = "plain" | "noir" | "silent" | "sepia" | "infrared" | "redOnly";
type Preset = Readonly<Required<NoirOptions>>;

function createPresets(): Readonly<Record<PresetName, Preset>> {
  const defaults = Object.fromEntries(
    Object.entries(passOptions()).map(([name, { initial }]) => [name, initial]),
  ) as Preset;
  const preset = (options: NoirOptions): Preset => Object.freeze({ ...defaults, ...options });
  const noir = preset({ contrast: 0.4, vignette: 0.55, grain: 0.25 });

  return Object.freeze({
    plain: preset({}),
    noir,
    silent: preset({
      formula: filmFormula({ film: "orthochromatic" }),
      exposure: 0.45,
      contrast: 0.25,
      vignette: 0.9,
      grain: 0.5,
      grainSize: 1.6,
      highlightTint: 0xfffaf0,
    }),
    sepia: preset({
      exposure: 0.4,
      contrast: 0.12,
      vignette: 0.45,
      grain: 0.18,
      shadowTint: 0xffc896,
      highlightTint: 0xfff4de,
    }),
    infrared: preset({
      formula: filmFormula({ film: "infrared" }),
      exposure: 0.5,
      contrast: 0.3,
      vignette: 0.35,
      grain: 0.4,
      grainSize: 1.2,
    }),
    redOnly: preset({ ...noir, keepColor: 0xff0000, keepRange: 14 }),
  });
}

/** Complete, frozen option sets: `Object.assign(pass, presets.sepia)` leaves nothing of the last look. */
export const presets: Readonly<Record<PresetName, Preset>> = /* @__PURE__ */ createPresets();
