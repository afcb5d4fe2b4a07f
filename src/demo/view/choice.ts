import { AdditiveBlending, type Intersection, type Material, type Mesh, type Object3D } from "three";
import { maxSources, type Subject } from "../Subject.js";
import type { Mode } from "../settings/settings.js";
import { isShortcut } from "../ui/page.js";
import type { Viewer } from "./Viewer.js";

export type ChosenKey = "stone" | "kept" | "solid";

const chosenKeys: Partial<Record<Mode, ChosenKey>> = { objects: "stone", spot: "kept", xray: "solid" };

/** Returns the list of chosen objects that a click edits in this mode, if there is one. */
export const chosenKey = (mode: Mode): ChosenKey | undefined => chosenKeys[mode];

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

/**
 * Chooses an item under the pointer, and returns it. In the x-ray, the nearest solid one hands over to the one behind it, so
 * that repeated clicks reach every part.
 */
function chooseAt(viewer: Viewer, event?: MouseEvent): string | undefined {
  const { settings, subject, controls } = viewer;
  const items = [
    ...new Set(
      controls
        .pick(event)
        .filter(isSolid)
        .flatMap(({ object }) => itemOf(subject, object) ?? []),
    ),
  ];
  const isChosen = (item: string): boolean =>
    settings.mode === "xray" && subject.staging.solid.includes(item);
  const index = items.findIndex(isChosen);
  const next = items.slice(index + 1).find((item) => !isChosen(item));
  for (const item of [items[index], next]) if (item) toggleItem(viewer, item);
  return next ?? items[index];
}

/** Enter acts as a click in the middle of the view. `onChange` gets the item that was chosen, if any. */
export function chooseByClick(viewer: Viewer, onChange: (item?: string) => void): void {
  const canvas = viewer.renderer.domElement;
  const choose = (event?: MouseEvent): void => {
    const { mode } = viewer.settings;
    if (mode === "spread") {
      addSource(viewer, event);
      onChange();
    } else if (chosenKey(mode)) onChange(chooseAt(viewer, event));
  };
  let pressed = { clientX: 0, clientY: 0 };
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event;
  });
  canvas.addEventListener("click", (event) => {
    if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) <= slip) choose(event);
  });
  canvas.addEventListener("keydown", (event) => event.key === "Enter" && !isShortcut(event) && choose());
}
