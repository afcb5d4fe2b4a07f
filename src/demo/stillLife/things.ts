import {
  CylinderGeometry,
  DoubleSide,
  ExtrudeGeometry,
  Group,
  LatheGeometry,
  type Material,
  type Object3D,
  Shape,
  SphereGeometry,
  SplineCurve,
  TorusGeometry,
} from "three";
import { TeapotGeometry } from "three/addons/geometries/TeapotGeometry.js";
import type { Point } from "../Subject.js";
import { box, place, profileOf, solid, surface } from "../shapes.js";

/** A lathe whose profile is a smooth curve through its points. */
const smoothLathe = (...numbers: number[]): LatheGeometry =>
  new LatheGeometry(new SplineCurve(profileOf(...numbers)).getPoints(48), 48);

export function teapot(glaze: Material): Object3D {
  return solid(new TeapotGeometry(0.78, 12, true, true, true, true).translate(0, 0.78, 0), glaze);
}

export function cup(): Object3D {
  const china = surface("#f3ede0", 1, { side: DoubleSide });
  const bowl = smoothLathe(0.2, 0.07, 0.36, 0.17, 0.47, 0.4, 0.5, 0.66);
  const saucer = new LatheGeometry(profileOf(0, 0, 0.4, 0, 0.8, 0.13, 0.8, 0.16, 0.4, 0.05, 0, 0.05), 64);
  return new Group().add(
    solid(bowl, china),
    solid(new TorusGeometry(0.5, 0.018, 12, 64).rotateX(Math.PI / 2), china, [0, 0.66, 0]),
    solid(new TorusGeometry(0.17, 0.04, 16, 32, 4).rotateZ(-2.2), china, [0.54, 0.41, 0]),
    solid(new CylinderGeometry(0.475, 0.46, 0.02, 48), surface("#5a2208", 1), [0, 0.53, 0]),
    solid(saucer, surface("#f3ede0", 1)),
  );
}

/** A book that lies flat, with its rounded spine to the left. */
export function book([width, thickness, depth]: Point, color: string): Object3D {
  const [radius, board] = [thickness / 2, 0.035];
  const [left, right] = [radius - width / 2, width / 2];
  const section = new Shape()
    .moveTo(right, thickness)
    .lineTo(left, thickness)
    .absarc(left, radius, radius, Math.PI / 2, 1.5 * Math.PI)
    .lineTo(right, 0)
    .lineTo(right, board)
    .absarc(left, radius, radius - board, 1.5 * Math.PI, Math.PI / 2, true)
    .lineTo(right, thickness - board);
  const cover = new ExtrudeGeometry(section, { depth, bevelEnabled: false }).translate(0, 0, -depth / 2);
  const pages = new Shape()
    .moveTo(right - 0.05, board)
    .absarc(left, radius, radius - board, 1.5 * Math.PI, Math.PI / 2, true)
    .lineTo(right - 0.05, thickness - board);
  const block = new ExtrudeGeometry(pages, { depth: depth - 0.1, bevelEnabled: false }).translate(
    0,
    0,
    0.05 - depth / 2,
  );
  return new Group().add(solid(cover, surface(color, 0.2)), solid(block, surface("#f6efda")));
}

export function pear(): Object3D {
  const body = smoothLathe(
    0,
    0.04,
    0.2,
    0.01,
    0.39,
    0.17,
    0.42,
    0.4,
    0.3,
    0.66,
    0.2,
    0.9,
    0.12,
    1.04,
    0,
    1.06,
  );
  const stalk = new TorusGeometry(0.4, 0.022, 8, 12, 0.7).translate(-0.4, 0, 0);
  const leaf = new SphereGeometry(1).scale(0.22, 0.012, 0.09).translate(0.2, 0, 0).rotateX(0.9).rotateZ(0.3);
  return new Group().add(
    solid(body, surface("#b5c22e", 0.5, { shadowSide: DoubleSide })),
    solid(stalk, surface("#4a2c12"), [0, 1.04, 0]),
    solid(leaf, surface("#2f7d2a", 0.4), [0, 1.16, 0]),
  );
}

export function sugar(): Object3D {
  const lump = (at: Point, turn: number): Object3D =>
    place(box([0.24, 0.2, 0.24], surface("#fff"), at), at, turn);
  return new Group().add(
    lump([0, 0.1, 0], 0.3),
    lump([0.32, 0.1, -0.06], 0.9),
    lump([0.15, 0.3, -0.03], 0.6),
  );
}
