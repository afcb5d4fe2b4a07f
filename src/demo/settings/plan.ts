import { type GreyscaleOptions, type NoirOptions, presets } from "three-noir";
import type { LookSettings, Settings } from "./settings.js";

/** How a look is divided between handles and a pass. The viewer and "Copy code" both follow it. */
export interface Plan {
  /** The options of the scene's handle, if it has one. */
  handle?: GreyscaleOptions;
  /** The options that differ on the handles of the kept objects. Without them, the pass takes `keepObjects`. */
  kept?: GreyscaleOptions;
  pass?: NoirOptions;
}

/** The options of the steps that come after a pattern. */
const finishingOptions = [
  "outline",
  "outlineSize",
  "outlineAngle",
  "outlineParts",
  "outlineInnerSize",
  "outlineColor",
  "outlineInvert",
  "shadowTint",
  "highlightTint",
  "preserveLuminance",
  "inkColor",
  "paperColor",
] as const;

const finishOf = (look: Required<Omit<NoirOptions, "outlineObjects">>): NoirOptions =>
  Object.fromEntries(finishingOptions.map((name) => [name, look[name]]));

/** Returns the number of shades, if the look promises those alone. Otherwise it returns 0. */
function exactShades({ shades, pattern, patternAntialias, intensity }: LookSettings): number {
  const isSmooth = patternAntialias && (pattern === "dots" || pattern === "lines");
  if (isSmooth || intensity < 1) return 0;
  return shades || (pattern === "none" ? 0 : 2);
}

/** Materials cannot draw outlines, and MSAA mixes their shades along edges. A pass then finishes what they have drawn. */
function planForMaterials(look: LookSettings, clay: number): Plan {
  const handle = { ...look, clay } as GreyscaleOptions;
  const shades = exactShades(look);
  if (look.outline === 0 && shades === 0) return { handle };
  return {
    handle: { ...handle, ...finishOf(presets.plain) } as GreyscaleOptions,
    pass: { ...presets.plain, ...finishOf(look), saturation: 1, shades, intensity: look.intensity },
  };
}

/** Keeps every hue, so that the tone curve leaves it as `keepObjects` would. */
const everyColor = { saturation: 1, keepColor: 0xff0000, keepRange: 180 };

/** The lines of the x-ray, and of a drawing in any mode that has no outlines of its own. */
export const lineStyle = { outlineParts: true, outlineInnerSize: 0.6, outlineInvert: true };

export function planOf({ mode, route, clay, xray }: Settings, look: LookSettings): Plan {
  if (mode === "xray")
    return { pass: { ...presets.plain, ...lineStyle, saturation: 1, outline: xray.outline } };
  if (mode === "noir") {
    if (route === "materials") return planForMaterials(look, clay);
    return { handle: clay > 0 ? { ...presets.plain, saturation: 1, clay } : undefined, pass: look };
  }
  if (mode !== "spot") return {};
  if (route === "materials") return { ...planForMaterials(look, 0), kept: everyColor };
  if (route === "NoirRenderer") return { pass: look };
  // A composer has no `keepObjects`. So handles turn the other objects grey, and the pass keeps the colour that is left.
  const { formula, intensity, saturation } = look;
  return {
    handle: { formula, intensity: intensity * (1 - saturation) } as GreyscaleOptions,
    kept: { intensity: 0 },
    pass: { ...look, formula: "rec601", ...everyColor },
  };
}
