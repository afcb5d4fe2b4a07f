import { AdditiveBlending, type Intersection, type Material, type Mesh, type Object3D } from "three";
import { maxSources, type Subject } from "../Subject.js";
import type { Mode } from "../settings/settings.js";
import type { Viewer } from "./Viewer.js";

/** Returns the list of chosen objects that a click edits in this mode, if there is one. */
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

/** A click passes through glows and rain. */
const isSolid = ({ object }: Intersection): boolean =>
  ((object as Mesh).material as Material).blending !== AdditiveBlending;

/**
 * Adds a source of colour under the pointer, or in the middle of the view. If there are too many, the oldest is
 * removed.
 */
export function addSource({ controls, subject: { staging } }: Viewer, event?: MouseEvent): void {
  const hit = controls.pick(event).find(isSolid);
  if (!hit) return;
  const point = hit.point.multiplyScalar(1000).round().divideScalar(1000).toArray();
  staging.sources = [...staging.sources, point].slice(-maxSources);
}

function itemOf({ items }: Subject, object: Object3D): string | undefined {
  const names = new Map([...items].map(([name, item]) => [item, name]));
  let ancestor: Object3D | null = object;
  while (ancestor && !names.has(ancestor)) ancestor = ancestor.parent;
  return ancestor ? names.get(ancestor) : undefined;
}

/** How many pixels a pointer may move during a click. A longer move drags the camera. */
const slip = 6;

/** `onChange` gets the item that was clicked, if any. */
export function chooseByClick(viewer: Viewer, onChange: (item?: string) => void): void {
  const canvas = viewer.renderer.domElement;
  let pressed = { clientX: 0, clientY: 0 };
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event;
  });
  canvas.addEventListener("click", (event) => {
    const { mode } = viewer.settings;
    if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > slip) return;
    if (mode === "spread") {
      addSource(viewer, event);
      onChange();
    } else if (chosenKey(mode)) {
      const hits = viewer.controls.pick(event).filter(isSolid);
      const item = hits.map(({ object }) => itemOf(viewer.subject, object)).find(Boolean);
      if (item) toggleItem(viewer, item);
      onChange(item);
    }
  });
}
