import { lookName } from "../settings/lookNames.js";
import { canPrint, printSizes, type Settings } from "../settings/settings.js";
import type { Viewer } from "../view/Viewer.js";
import { showAlert, showProgress, showState, showStatus } from "./messages.js";
import { byId, create } from "./page.js";

/** Fills the list of sizes beside "Save PNG". Returns the function that shows the settings in it. */
export function createSizeChoice(
  onChange: (changes: Partial<Settings>) => void,
): (settings: Settings) => void {
  const list = byId<HTMLSelectElement>("print-size");
  list.append(
    ...Object.keys(printSizes).map((value) => create("option", { value, text: `${value}, 300 dpi` })),
  );
  list.addEventListener("change", () => onChange({ printSize: list.value as Settings["printSize"] }));
  return (settings) => {
    list.disabled = !canPrint(settings);
    list.title = list.disabled ? "Bloom is saved at the screen's size only." : "";
    list.value = list.disabled ? "screen" : settings.printSize;
  };
}

const nextPaint = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const isSaving = (): boolean => byId("save").ariaBusy === "true";

/** The page takes no input meanwhile, because a change between two tiles would show as a seam. */
function setSaving(message?: string): void {
  byId("save").ariaBusy = `${message !== undefined}`;
  for (const id of ["scroller", "stage", "toolbar"]) byId(id).inert = message !== undefined;
  showState("saving", message);
}

export async function savePng(viewer: Viewer): Promise<void> {
  if (isSaving()) return;
  const { settings, subject, printSize } = viewer;
  const details = [lookName(settings, subject.isFile), ...(printSize ? [settings.printSize] : [])];
  const download = `${subject.name.replace(/\.\w+$/, "")} (${details.join(", ")}).png`;
  setSaving(`Saving "${download}"…`);
  // A large picture blocks the page, so the message must be painted first.
  await nextPaint();
  const png = viewer.isContextLost ? null : await viewer.capture(showProgress).catch(() => null);
  setSaving();

  if (viewer.isContextLost || !png) {
    const cause = viewer.isContextLost
      ? "the GPU was reset. Try again once the picture is back"
      : "this device could not draw it at that size";
    showAlert(`"${download}" could not be saved: ${cause}.`);
    return;
  }
  const link = create("a", { download, href: URL.createObjectURL(png) });
  link.click();
  URL.revokeObjectURL(link.href);
  showStatus(`Saved "${download}".`);
}
