import {
  CapsuleGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  MeshBasicMaterial,
  type Object3D,
  SphereGeometry,
  SpotLight,
  type Texture,
} from "three";
import { fadeDownwards } from "../paint.js";
import { additive, box, copies, glowing, halo, lathe, row, solid, surface, tiledBox } from "../shapes.js";
import { between } from "./between.js";
import { masonry } from "./textures.js";

export function ground(): Group {
  const sett = (): string => `hsl(215 8% ${between(28, 42)}%)`;
  const setts = masonry({ columns: 9, rows: 14, joint: 5, corner: 10, mortar: "#0c0d10", stone: sett });
  setts.anisotropy = 4;
  const flag = (): string => `hsl(50 4% ${between(38, 46)}%)`;
  const flags = masonry({ columns: 4, rows: 4, joint: 3, corner: 3, mortar: "#222", stone: flag });
  return new Group().add(
    tiledBox(
      [140, 0.2, 140],
      2.4,
      surface("#fff", 0.7, { map: setts, specular: "#999", bumpMap: setts, bumpScale: 1.2 }),
      [0, -0.1, 0],
    ),
    tiledBox([44, 0.15, 6], 3, surface("#fff", 0.8, { map: flags }), [8, 0.075, 0]),
    box([44, 0.17, 0.2], surface("#85837d", 0.6), [8, 0.085, 3.1]),
  );
}

export function streetLamp(glow: Texture): Group {
  const iron = surface("#101b18", 0.8);
  const post = lathe(0.2, 0, 0.2, 0.25, 0.11, 0.4, 0.1, 1.1, 0.06, 1.2, 0.045, 3.75, 0.13, 3.85, 0, 3.86);
  const hood = lathe(0, 4.3, 0.36, 4.3, 0.1, 4.52, 0.03, 4.56, 0, 4.8);
  const light = new SpotLight("#ffe6bd", 130, 12, 0.7, 0.5);
  light.target.position.set(0.3, 0, 0.8);
  light.position.set(0, 4.1, 0);
  const mist = new MeshBasicMaterial({
    map: fadeDownwards("#4a4336", "#1d1a15", "#0a0907", "#000"),
    ...additive,
  });

  return new Group().add(
    solid(post, iron),
    solid(hood, iron),
    solid(new CylinderGeometry(0.25, 0.13, 0.44, 6), glowing("#fff0d0", 6), [0, 4.08, 0]),
    solid(new CylinderGeometry(0.2, 2, 3.9, 32, 1, true), mist, [0, 2.1, 0]),
    halo(glow, "#ffe2b0", 3.4, [0, 4.1, 0]),
    light,
    light.target,
  );
}

/** A figure in a trench coat and a fedora, facing +z. */
export function detective(): Group {
  const coat = surface("#a88a4e", 0.2);
  const felt = surface("#2b2e36");
  const body = lathe(
    0,
    0.48,
    0.31,
    0.48,
    0.24,
    0.9,
    0.19,
    1.08,
    0.24,
    1.32,
    0.25,
    1.44,
    0.1,
    1.54,
    0.15,
    1.66,
  );
  const hat = lathe(0, 0, 0.22, -0.01, 0.22, 0.005, 0.115, 0.02, 0.1, 0.14, 0, 0.12).rotateX(0.18);
  const sleeves = [-1, 1].map((side) =>
    solid(new CapsuleGeometry(0.068, 0.48).rotateZ(side * 0.07), coat, [side * 0.27, 1.17, 0.02]),
  );
  return new Group().add(
    solid(body.scale(1, 1, 0.72), coat),
    ...sleeves,
    solid(new CylinderGeometry(0.205, 0.21, 0.06).scale(1, 1, 0.74), felt, [0, 1.07, 0]),
    solid(new SphereGeometry(0.1, 16, 12).scale(0.92, 1.15, 1), surface("#b99a78"), [0, 1.67, 0.02]),
    solid(hat, felt, [0, 1.73, 0.02]),
    copies(new CylinderGeometry(0.08, 0.062, 0.5), felt, row(2, [-0.11, 0.28, 0], [0.22, 0, 0])),
    copies(
      new CapsuleGeometry(0.052, 0.17).rotateX(Math.PI / 2),
      felt,
      row(2, [-0.11, 0.05, 0.05], [0.22, 0, 0]),
    ),
  );
}

/** The one red object: dropped open, and resting on its rim. */
export function umbrella(): Group {
  const silk = surface("#e00408", 0.7, { side: DoubleSide, flatShading: true, emissive: "#500002" });
  const parts = new Group().add(
    solid(new SphereGeometry(0.72, 10, 5, 0, 2 * Math.PI, 0, 1.05), silk, [0, 0.14, 0]),
    solid(new CylinderGeometry(0.012, 0.018, 1), surface("#17130f", 0.8), [0, 0.48, 0]),
  );
  parts.rotation.z = 0.88;
  parts.scale.setScalar(0.85);
  return new Group().add(parts);
}

export function postbox(): Group {
  const enamel = surface("#2a6cf0", 0.9);
  return new Group().add(
    box([0.56, 0.75, 0.56], enamel, [0, 0.6, 0]),
    solid(new CylinderGeometry(0.279, 0.279, 0.558, 24).rotateZ(Math.PI / 2), enamel, [0, 0.97, 0]),
    box([0.36, 0.07, 0.5], surface("#0a0a0c"), [0, 1.04, 0.03]),
    box([0.3, 0.24, 0.02], surface("#e8e6dc"), [0, 0.66, 0.28]),
    ...[-0.24, 0.24].map((x) => box([0.06, 0.25, 0.54], enamel, [x, 0.12, 0])),
  );
}

export function bollards(): Object3D {
  const shape = lathe(0.11, 0, 0.08, 0.1, 0.07, 0.62, 0.1, 0.66, 0.06, 0.7, 0.08, 0.78, 0, 0.85);
  return copies(shape, surface("#19a06a", 0.9), row(9, [4.6, 0.15, 2.8], [1.7, 0, 0]));
}
