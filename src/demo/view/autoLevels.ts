import { fitLevels, presets } from "three-noir";
import { checksum } from "../settings/link.js";
import type { Settings } from "../settings/settings.js";
import { fitsLevels, isPrinted, type LookSettings, lookInUse } from "../settings/settings.js";
import type { Viewer } from "./Viewer.js";

/** A pattern keeps linear light, so a mid-grey takes three quarters ink. Print therefore needs a light median. */
export const printMedian = 0.75;

/** Keeps `settings.fitted` up to date. The levels are fitted to the view, as it is just before they act on it. */
export function updateLevels(viewer: Viewer): void {
  const { settings, subject } = viewer;
  if (!fitsLevels(settings, subject)) {
    settings.fitted = null;
    return;
  }
  const { formula, structure, glow, glowSize, exposure } = lookInUse(settings);
  const before = { formula, structure, glow, glowSize, exposure };
  const median = isPrinted(settings) ? printMedian : 0.5;
  // The camera is left out, since levels that followed it would make the picture pump.
  const shown = subject.isFile ? subject.root.uuid : settings.subject;
  const to = checksum(JSON.stringify([shown, settings.mode, settings.route, settings.clay, before, median]));
  if (settings.fitted?.to === to || viewer.isContextLost) return;

  const { blackPoint, whitePoint, gamma } = fitLevels(
    viewer.sample({ ...presets.plain, ...before } as LookSettings),
    { median },
  );
  // The panel shows three decimals.
  const rounded = (value: number): number => +value.toFixed(3);
  settings.fitted = {
    to,
    levels: { blackPoint: rounded(blackPoint), whitePoint: rounded(whitePoint), gamma: rounded(gamma) },
  };
}

/** Stops fitting the levels, and leaves them where they are. */
export function takeOverLevels(settings: Settings): void {
  Object.assign(settings.look, settings.fitted?.levels);
  Object.assign(settings, { levels: "manual", fitted: null });
}
