import type { Mode } from "../settings/settings.js";
import type { Viewer } from "./Viewer.js";

/** The list of the staging that a click edits, in a mode where it edits one. */
export function chosenKey(mode: Mode): "stone" | "kept" | undefined {
  if (mode === "objects") return "stone";
  return mode === "spot" ? "kept" : undefined;
}

export function toggleItem({ settings, subject: { staging } }: Viewer, item: string): void {
  const key = chosenKey(settings.mode);
  if (!key) return;
  const chosen = staging[key];
  staging[key] = chosen.includes(item) ? chosen.filter((other) => other !== item) : [...chosen, item];
}

/** Pixels that a pointer may slip in a click. Further is a drag of the camera. */
const slip = 6;

export function chooseByClick(viewer: Viewer, onChange: () => void): void {
  const canvas = viewer.renderer.domElement;
  let pressed = { clientX: 0, clientY: 0 };
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event;
  });
  canvas.addEventListener("click", (event) => {
    const distance = Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY);
    if (distance > slip || !chosenKey(viewer.settings.mode)) return;
    const item = viewer.rig
      .objectsAt(event)
      .map((object) => viewer.painter.wardrobe.itemOf(object))
      .find(Boolean);
    if (item) toggleItem(viewer, item);
    onChange();
  });
}
