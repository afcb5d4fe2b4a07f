import { Mesh, MeshBasicMaterial } from "three";
import type { Subject } from "../Subject.js";
import { keepsColor, lookInUse, type Settings, usesLook } from "./settings.js";

/** For each control that cannot act just now, a sentence that says why. */
export type Reasons = Partial<Record<"tones" | "clay" | "color" | "outlines" | "glow", string | undefined>>;

function isUnlit({ root }: Subject): boolean {
  const meshes = root.getObjectsByProperty("isMesh", true).filter((object) => object instanceof Mesh);
  return meshes.every(({ material }) => [material].flat().every((each) => each instanceof MeshBasicMaterial));
}

export function reasonsOf(settings: Settings, subject: Subject): Reasons {
  const { mode, route, clay } = settings;
  const isWhite = usesLook(mode) && lookInUse(settings).lift === 1;
  return {
    tones: isWhite ? "With lift at 1 every grey is white, so light and shade do not show." : undefined,
    clay: isWhite
      ? "Clay changes the shading, which lift at 1 hides."
      : isUnlit(subject)
        ? "Clay changes only what is lit, and this subject is not."
        : undefined,
    color:
      mode === "noir" && clay === 1
        ? "Clay has removed the paint, so there is no colour to keep."
        : undefined,
    outlines: subject.pictureSize
      ? "Outlines follow the shapes of a model, and a picture has none."
      : undefined,
    glow:
      route === "materials"
        ? "Glow and structure need the whole frame, so only a pass draws them."
        : undefined,
  };
}

/** Returns the reasons for those options that are turned on. They are shown even while their groups are closed. */
export function hintOf(settings: Settings, subject: Subject): string {
  const { clay, color, outlines } = reasonsOf(settings, subject);
  const { mode } = settings;
  const look = lookInUse(settings);
  const inUse = {
    material: [],
    objects: [],
    spread: [],
    xray: [settings.xray.outline > 0 && outlines],
    spot: [look.outline > 0 && outlines],
    noir: [look.outline > 0 && outlines, settings.clay > 0 && clay, keepsColor(look) && color],
  };
  return inUse[mode].filter(Boolean).join(" ");
}
