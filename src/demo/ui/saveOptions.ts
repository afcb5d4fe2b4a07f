import { reasonsOf } from "../settings/reasons.js";
import { canPrint, printResolution, printSizes, type Settings } from "../settings/settings.js";
import type { Viewer } from "../view/Viewer.js";
import { byId, create } from "./page.js";

/** The size and the orientation to save at. Returns the function that shows the viewer's state in them. */
export function createSaveOptions(onChange: (changes: Partial<Settings>) => void): (viewer: Viewer) => void {
  const sizes = byId<HTMLSelectElement>("print-size");
  const orientations = byId<HTMLSelectElement>("orientation");
  sizes.append(
    ...Object.keys(printSizes).map((value) =>
      create("option", { value, text: `${value}, ${printResolution} dpi` }),
    ),
  );
  sizes.addEventListener("change", () => onChange({ printSize: sizes.value as Settings["printSize"] }));
  orientations.addEventListener("change", () =>
    onChange({ orientation: orientations.value as Settings["orientation"] }),
  );

  return ({ settings, subject, printSize }) => {
    const noLines = reasonsOf(settings, subject).outlines;
    sizes.options[0].text = subject.pictureSize ? "Full size" : "Screen size";
    sizes.disabled = !canPrint(settings);
    sizes.value = sizes.disabled ? "screen" : settings.printSize;
    (orientations.parentElement as HTMLElement).hidden = !printSize;
    const shape = printSize && printSize.width < printSize.height ? "portrait" : "landscape";
    orientations.value = settings.orientation === "view" ? shape : settings.orientation;
    byId<HTMLButtonElement>("save-svg").disabled = noLines !== undefined;
    byId("save-note").textContent = [sizes.disabled && "Bloom cannot be saved at a paper's size.", noLines]
      .filter(Boolean)
      .join(" ");
  };
}
