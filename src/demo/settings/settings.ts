import {
  type CustomFormula,
  type FilmOptions,
  type Formula,
  type Levels,
  type NoirOptions,
  presets,
} from "three-noir";
import type { Point, Staging, Subject, Viewpoint } from "../Subject.js";

export const modes = {
  material: {
    label: "Material",
    explanation: "GreyscaleMaterial lights each surface with its own lamp, then averages it to grey.",
  },
  objects: {
    label: "Objects",
    explanation:
      "applyGreyscale with clay turns objects to stone in their own materials. Click an object, or choose one material.",
  },
  spread: {
    label: "Spread",
    explanation:
      "A region keeps the grey out of a few spheres. Click anywhere, and colour spreads from there.",
  },
  noir: {
    label: "Noir",
    explanation: "The whole scene as black-and-white film. Choose a look, and then make it your own.",
  },
  spot: {
    label: "Spot colour",
    explanation:
      "The noir look, with chosen objects left in colour. Click an object to keep its colour or to drop it.",
  },
  xray: {
    label: "X-ray",
    explanation:
      "A handle's opacity makes a ghost. Click a part to make it solid, and click again to reach the part behind it.",
  },
};
export type Mode = keyof typeof modes;

/** The built-in subjects. Links store these keys. */
export const subjectKeys = ["street", "stillLife", "gearbox"] as const;
export type SubjectKey = (typeof subjectKeys)[number];

/** The ways to draw a look. Links store these keys. */
export const routes = {
  NoirRenderer: "NoirRenderer",
  postprocessing: "postprocessing, with bloom",
  materials: "the materials",
};

/** The sizes of "Save PNG" besides the screen's: long and short side in pixels, at `printResolution` dots per inch. Links store the keys. */
export const printSizes = { A4: [3508, 2480], A3: [4961, 3508], A2: [7016, 4961] };

export const printResolution = 300;
export const orientations = ["view", "landscape", "portrait"] as const;

/** Colours are hex numbers, so that the settings are plain JSON. */
export interface LookSettings extends Required<Omit<NoirOptions, "outlineObjects">> {
  keepColor: number | null;
  keepColors: readonly number[];
  vignetteColor: number;
  vignetteCenter: readonly [number, number];
  shadowTint: number;
  highlightTint: number;
  inkColor: number;
  paperColor: number;
  outlineColor: number | null;
  pattern: Extract<NoirOptions["pattern"], string>;
}

export type Stock = Required<FilmOptions>;

/** The settings that have a formula of their own. */
type Group = "material" | "objects" | "spread" | "xray" | "look";

export interface Settings {
  mode: Mode;
  route: keyof typeof routes;
  material: {
    formula: Formula;
    intensity: number;
    lights: boolean;
    lightDirection: Point;
    lightPower: number;
    lightAmbient: number;
  };
  objects: { formula: Formula; intensity: number; clay: number };
  spread: { formula: Formula; intensity: number; reach: number; softness: number };
  xray: { formula: Formula; intensity: number; opacity: number; clay: number; outline: number };
  look: LookSettings;
  /** Where the look's levels come from. `"preset"` fits them for a visitor's file under a print look, and otherwise leaves them. */
  levels: "preset" | "auto" | "manual";
  /** While the levels are fitted, those that replace the look's own, and a hash of what they were fitted to. */
  fitted: { levels: Levels; to: string } | null;
  /** The weights that `"adaptive"` had reached. They depend on the camera's path, so a link shows them until its first change. */
  adapted: CustomFormula | null;
  /** The `clay` of the whole subject, in noir mode. */
  clay: number;
  /**
   * The film and filter that were last chosen. The formula cannot identify them, because several pairs give the same
   * one.
   */
  stocks: Partial<Record<Group, Stock>>;
  /** The values of the options that a checkbox has turned off, for when it is ticked again. */
  shelved: Partial<LookSettings>;
  /** The fraction of the frame, from the left, that shows the comparison. */
  split: number;
  /** What the comparison shows: the scene in colour, or the same pattern drawn the other way. */
  comparison: "colour" | "marks";
  printSize: keyof typeof printSizes | "screen";
  /** How a print is turned. `"view"` turns it as the window or the picture is. */
  orientation: (typeof orientations)[number];
  /** The built-in subject to show, unless the visitor has opened a file. */
  subject: SubjectKey;
  street: Staging;
  stillLife: Staging;
  gearbox: Staging;
}

export const streetHome: Viewpoint = { camera: [-6.4, 1.3, 14.6], target: [2, 2.8, 2.9] };

export const stillLifeHome: Viewpoint = { camera: [1.3, 3.1, 7.2], target: [0.1, 0.75, 0.3] };

export const gearboxHome: Viewpoint = { camera: [-3.9, 2.7, 6.1], target: [0, -0.2, -0.1] };

export const defaultSettings = (): Settings => ({
  mode: "noir",
  route: "NoirRenderer",
  material: {
    formula: "average",
    intensity: 1,
    lights: false,
    lightDirection: [0.5, -0.7, -0.8],
    lightPower: 1,
    lightAmbient: 0.2,
  },
  objects: { formula: "rec601", intensity: 1, clay: 1 },
  spread: { formula: "rec601", intensity: 1, reach: 1, softness: 0.3 },
  xray: { formula: "rec601", intensity: 1, opacity: 0.25, clay: 1, outline: 1 },
  look: { ...presets.noir } as LookSettings,
  levels: "preset",
  fitted: null,
  adapted: null,
  clay: 0,
  stocks: {},
  shelved: {},
  split: 0,
  comparison: "colour",
  printSize: "screen",
  orientation: "view",
  subject: "street",
  street: {
    ...streetHome,
    stone: ["Taxi", "Detective"],
    kept: ["Taxi", "Hotel sign"],
    solid: ["Detective"],
    greyMaterial: "",
    sources: [[0.5, 1, 3]],
  },
  stillLife: {
    ...stillLifeHome,
    stone: ["Teapot"],
    kept: ["Pear"],
    solid: ["Pear"],
    greyMaterial: "",
    sources: [[-1.2, 0.6, 1.4]],
  },
  gearbox: {
    ...gearboxHome,
    stone: ["Lid"],
    kept: ["Coupling"],
    solid: ["First pinion", "First wheel", "Second pinion", "Second wheel", "Shafts"],
    greyMaterial: "",
    sources: [[1.1, 0, 1.3]],
  },
});

export const usesLook = (mode: Mode): mode is "noir" | "spot" => mode === "noir" || mode === "spot";

/** A print look draws its tones as marks on paper. */
export const isPrint = ({ pattern }: Pick<NoirOptions, "pattern">): boolean => pattern !== "none";

export const isPrinted = ({ mode, look }: Settings): boolean => usesLook(mode) && isPrint(look);

/** Whether the subject stands on white paper, if it has any. */
export const isOnPaper = (settings: Settings): boolean => isPrinted(settings) || settings.mode === "xray";

export function fitsLevels(settings: Settings, { isFile = false }: Subject): boolean {
  return (
    usesLook(settings.mode) &&
    (settings.levels === "preset" ? isFile && isPrinted(settings) : settings.levels === "auto")
  );
}

/** Only a pass that sees the scene in colour can adapt to it. */
export const canAdapt = ({ mode, route }: Settings): boolean => mode === "noir" && route !== "materials";

export const isAdaptive = (settings: Settings): boolean =>
  settings.look.formula === "adaptive" && canAdapt(settings);

export const hasBloom = ({ mode, route }: Settings): boolean => usesLook(mode) && route === "postprocessing";

/** `renderStill` cannot run a composer's bloom. */
export const canPrint = (settings: Settings): boolean => !hasBloom(settings);

export interface Size {
  width: number;
  height: number;
}

/** Returns the size of a print, for a view of some shape. A picture keeps its shape inside it. Returns `undefined` for the screen's size. */
export function printSizeOf(settings: Settings, view: Size, keepsShape: boolean): Size | undefined {
  if (settings.printSize === "screen" || !canPrint(settings)) return undefined;
  const sides = printSizes[settings.printSize];
  const isWide =
    settings.orientation === "view" ? view.width >= view.height : settings.orientation === "landscape";
  const [width, height] = isWide ? sides : sides.toReversed();
  if (!keepsShape) return { width, height };
  const scale = Math.min(width / view.width, height / view.height);
  return {
    width: Math.max(1, Math.round(scale * view.width)),
    height: Math.max(1, Math.round(scale * view.height)),
  };
}

/** Dots and lines stick to the surface in the materials, and lie on the frame in a pass. */
export const canCompareMarks = ({ mode, look }: Settings): boolean =>
  mode === "noir" && (look.pattern === "dots" || look.pattern === "lines");

/** Returns the settings for the left of the split, unless that side is in colour. */
export function comparedSettings(settings: Settings): Settings | undefined {
  if (settings.split === 0 || settings.comparison !== "marks" || !canCompareMarks(settings)) return undefined;
  return { ...settings, route: settings.route === "materials" ? "NoirRenderer" : "materials" };
}

/** Returns the look without the options that the mode and the route cannot draw. The settings keep them. */
export function lookInUse(
  settings: Settings,
  look = { ...settings.look, ...settings.fitted?.levels },
): LookSettings {
  return {
    ...look,
    ...(look.formula === "adaptive" && !canAdapt(settings) && { formula: "rec601" }),
    ...(settings.mode === "spot" && noKeptColor),
    ...(settings.route === "materials" && { glow: 0, glowSize: 1, structure: 0 }),
  };
}

const noKeptColor = { keepColor: null, keepColors: [], keepRange: 25, keepSaturation: 0, keepAmount: 1 };

export const groupOf = (mode: Mode): Group => (mode === "noir" || mode === "spot" ? "look" : mode);

/** The group of settings whose `formula` and `intensity` the current mode shows. */
export const activeGroup = (settings: Settings): { formula: Formula | "adaptive"; intensity: number } =>
  settings[groupOf(settings.mode)];

/** What comes before the look on the `postprocessing` route. */
export interface Bloom {
  options: { intensity: number; luminanceThreshold: number; mipmapBlur: boolean };
  isToneMapped: boolean;
}

/** White paper must not glow, or it would wash out the subject. Nor may a tone mapping turn it grey. */
export function bloomOf(settings: Settings, { paper, background, pictureSize }: Subject): Bloom {
  const isWhite = paper !== undefined && (isOnPaper(settings) || background === paper);
  return {
    options: { intensity: 0.9, luminanceThreshold: isWhite ? 1.01 : 0.8, mipmapBlur: true },
    isToneMapped: !isWhite && !pictureSize,
  };
}

export const keepsColor = ({ saturation, keepColor, keepColors }: LookSettings): boolean =>
  saturation > 0 || keepColor !== null || keepColors.length > 0;
