import { type Formula, type GreyscaleOptions, type NoirOptions, presets } from "three-noir";
import type { Point, Staging } from "../Subject.js";

export const modes = {
  material: {
    label: "Material",
    explanation: "GreyscaleMaterial lights each surface with its own lamp, then averages it to grey.",
  },
  objects: {
    label: "Objects",
    explanation:
      "applyGreyscale fades objects in their own materials. Click one to turn it to stone, or back.",
  },
  noir: {
    label: "Noir",
    explanation:
      "The scene goes to a texture, and one draw gives it a formula, a curve, a vignette and grain.",
  },
  spot: {
    label: "Spot colour",
    explanation:
      "The noir look, with chosen objects left in colour. Click an object to keep it, or let it go.",
  },
};
export type Mode = keyof typeof modes;

export const hosts = { NoirRenderer: "NoirRenderer", postprocessing: "postprocessing, with bloom" };

/** Colours are hex numbers, so that the settings are plain JSON. */
export interface PassSettings extends Required<NoirOptions> {
  keepColor: number | null;
  shadowTint: number;
  highlightTint: number;
}

export interface Settings {
  mode: Mode;
  host: keyof typeof hosts;
  material: {
    formula: Formula;
    intensity: number;
    lights: boolean;
    lightDirection: Point;
    lightPower: number;
    lightAmbient: number;
  };
  objects: { formula: Formula; intensity: number };
  pass: PassSettings;
  /** The share of the frame, from the left, that stays in colour. */
  split: number;
  street: Staging;
}

export const defaultSettings = (): Settings => ({
  mode: "noir",
  host: "NoirRenderer",
  material: {
    formula: "average",
    intensity: 1,
    lights: false,
    lightDirection: [0.5, -0.7, -0.8],
    lightPower: 1,
    lightAmbient: 0.2,
  },
  objects: { formula: "rec601", intensity: 1 },
  pass: { ...presets.noir } as PassSettings,
  split: 0,
  street: {
    camera: [-6.4, 1.3, 14.6],
    target: [2, 2.8, 2.9],
    stone: ["Taxi", "Detective"],
    kept: ["Taxi", "Hotel sign"],
  },
});

/** In spot colour mode the grey comes from `applyGreyscale` on the scene, which cannot adapt. */
export function spotGrey({ formula, intensity, saturation }: PassSettings): Required<GreyscaleOptions> {
  return { formula: formula === "adaptive" ? "rec601" : formula, intensity: intensity * (1 - saturation) };
}

/** The options of the pass, in a mode that has one. */
export function passOptionsOf({ mode, pass }: Settings): PassSettings {
  return mode === "spot" ? { ...pass, formula: "rec601", saturation: 1 } : pass;
}

export const usesPass = (mode: Mode): boolean => mode === "noir" || mode === "spot";

/** The group of settings whose `formula` and `intensity` the current mode shows. */
export function activeGroup(settings: Settings): { formula: Formula | "adaptive"; intensity: number } {
  const { mode } = settings;
  return mode === "material" || mode === "objects" ? settings[mode] : settings.pass;
}

/** The bloom of the `postprocessing` host. */
export const bloom = { intensity: 0.9, luminanceThreshold: 0.8, mipmapBlur: true };
