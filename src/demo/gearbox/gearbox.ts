import { Box3, Color, DirectionalLight, Group, HemisphereLight, Vector3 } from "three";
import type { Staging, Subject } from "../Subject.js";
import { gearboxHome } from "../settings/settings.js";
import { place } from "../shapes.js";
import { buildAssembly } from "./assembly.js";

/** A machine on white paper, for technical drawings and the x-ray. */
export function buildGearbox(staging: Staging): Subject {
  const { parts, paint } = buildAssembly();
  const paper = new Color("white");
  return {
    name: "Gearbox",
    root: new Group().add(
      ...parts.values(),
      place(new DirectionalLight("white", 2.6), [-2, 6, 5]),
      new HemisphereLight("white", "#707070", 1.3),
    ),
    items: parts,
    materials: new Map([["Housing paint", [paint]]]),
    staging,
    home: gearboxHome,
    limits: { target: new Box3(new Vector3(-2.5, -1.5, -2.5), new Vector3(2.5, 1.5, 1.5)) },
    reach: 1.2,
    background: paper,
    paper,
  };
}
