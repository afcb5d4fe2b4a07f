import { fitLevels, type Levels, presets } from "three-noir";
import { isPrint, type LookSettings, lookInUse } from "../settings/settings.js";
import type { Viewer } from "./Viewer.js";

/** A pattern keeps linear light, so a mid-grey takes three quarters ink. Print therefore needs a light median. */
export const printMedian = 0.75;

/** Fits the levels to the current view, as it is just before the look's levels act on it. */
export function autoLevels(viewer: Viewer): Levels {
  const { settings } = viewer;
  const { formula, structure, glow, glowSize, exposure } = lookInUse(settings);
  const picture = viewer.sample({
    ...presets.plain,
    formula,
    structure,
    glow,
    glowSize,
    exposure,
  } as LookSettings);
  const levels = fitLevels(picture, { median: isPrint(settings.look) ? printMedian : 0.5 });
  // The panel shows three decimals.
  const rounded = (value: number): number => +value.toFixed(3);
  return {
    blackPoint: rounded(levels.blackPoint),
    whitePoint: rounded(levels.whitePoint),
    gamma: rounded(levels.gamma),
  };
}
