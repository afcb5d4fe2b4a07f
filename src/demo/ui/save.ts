import { changeDpiBlob } from "changedpi";
import { lookName } from "../settings/lookNames.js";
import { isAdaptive, lookInUse, printResolution } from "../settings/settings.js";
import type { Viewer } from "../view/Viewer.js";
import { adaptedWeights } from "./formulaSheet.js";
import { showAlert, showProgress, showState, showStatus } from "./messages.js";
import { byId, create } from "./page.js";

const nextPaint = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const isSaving = (): boolean => byId("save").ariaBusy === "true";

/** The page takes no input meanwhile, because a change between two tiles would show as a seam. */
function setSaving(message?: string): void {
  byId("save").ariaBusy = `${message !== undefined}`;
  for (const id of ["scroller", "stage", "toolbar", "save-options"]) byId(id).inert = message !== undefined;
  showState("saving", message);
}

async function save(viewer: Viewer, download: string, makeFile: () => Promise<Blob | null>): Promise<void> {
  if (isSaving()) return;
  const { activeElement } = document;
  setSaving(`Saving "${download}"…`);
  // A large picture blocks the page, so the message must be painted first.
  await nextPaint();
  const file = viewer.isContextLost ? null : await makeFile().catch((error: Error) => error);
  setSaving();
  (activeElement as HTMLElement | null)?.focus();

  if (viewer.isContextLost || !(file instanceof Blob)) {
    const cause = viewer.isContextLost
      ? "the GPU was reset. Try again once the picture is back"
      : file instanceof RangeError && download.endsWith(".svg")
        ? "it has too many lines. Choose a smaller size, or a larger crease angle"
        : "this device could not draw it at that size";
    showAlert(`"${download}" could not be saved: ${cause}.`);
    return;
  }
  const link = create("a", { download, href: URL.createObjectURL(file) });
  link.click();
  URL.revokeObjectURL(link.href);
  showStatus(`Saved "${download}".`);
}

function fileName({ settings, subject, printSize }: Viewer, extension: string): string {
  const details = [lookName(settings), ...(printSize ? [settings.printSize] : [])];
  return `${subject.name.replace(/\.\w+$/, "")} (${details.join(", ")}).${extension}`;
}

export function savePng(viewer: Viewer): Promise<void> {
  return save(viewer, fileName(viewer, "png"), async () => {
    const png = await viewer.capture(showProgress);
    return png && viewer.printSize ? changeDpiBlob(png, printResolution) : png;
  });
}

export function saveSVG(viewer: Viewer): Promise<void> {
  return save(viewer, fileName(viewer, "svg"), async () => {
    const text = await viewer.captureSVG(showProgress);
    // An SVG's pixel is a 96th of an inch, so a print must give its size in inches.
    const inInches = (_: string, name: string, pixels: string): string =>
      `${name}="${(Number(pixels) / printResolution).toFixed(3)}in"`;
    return new Blob([viewer.printSize ? text.replace(/( width| height)="(\d+)"/g, inInches) : text], {
      type: "image/svg+xml",
    });
  });
}

export function saveLUT(viewer: Viewer): Promise<void> {
  const { settings, subjectRenderer } = viewer;
  return save(viewer, `${lookName(settings)}.cube`, async () => {
    const look = { ...lookInUse(settings), ...(isAdaptive(settings) && { formula: adaptedWeights(viewer) }) };
    return new Blob([await subjectRenderer.renderLUT(settings, look)]);
  });
}
