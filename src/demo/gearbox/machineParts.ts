import {
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  LatheGeometry,
  type Material,
  type Mesh,
  MeshStandardMaterial,
  Path,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { Point } from "../Subject.js";
import { profileOf, solid } from "../shapes.js";

// Every round part has its axis along z.

/** The pitch radius of a gear, for each of its teeth. Any two gears therefore mesh. */
export const radiusPerTooth = 0.025;
const creaseAngle = Math.PI / 6;

export const metal = (color: string): MeshStandardMaterial =>
  new MeshStandardMaterial({ color, roughness: 0.45, metalness: 0.1 });
export const polar = (radius: number, angle: number): Vector2 =>
  new Vector2(Math.cos(angle), Math.sin(angle)).multiplyScalar(radius);

/** Returns `count` positions on a circle about the z axis. */
export const ring = (count: number, radius: number, z: number): Point[] =>
  Array.from({ length: count }, (_, i) => [...polar(radius, (2 * Math.PI * (i + 0.5)) / count).toArray(), z]);

/** Returns a turned part. The numbers are pairs of radius and z. */
export const turned = (...numbers: number[]): BufferGeometry =>
  toCreasedNormals(new LatheGeometry(profileOf(...numbers), 64).rotateX(Math.PI / 2), creaseAngle);

/** Returns a plate that is centred on z = 0. */
export function plate(shape: Shape, depth: number): BufferGeometry {
  const geometry = new ExtrudeGeometry(shape, { depth, bevelEnabled: false, curveSegments: 24 });
  return toCreasedNormals(geometry.translate(0, 0, -depth / 2), creaseAngle);
}

export function gear(teeth: number, width: number, material: Material): Group {
  const radius = radiusPerTooth * teeth;
  // One flank of a tooth, from its root to its tip: the height over the pitch circle, and the half width in pitches.
  const flank = [
    [-0.06, 0.3],
    [-0.02, 0.29],
    [0.015, 0.22],
    [0.05, 0.11],
  ];
  const outline = Array.from({ length: teeth }, (_, tooth) =>
    [...flank.map(([height, half]) => [height, -half]), ...flank.toReversed()].map(([height, offset]) =>
      polar(radius + height, (2 * Math.PI * (tooth + offset)) / teeth),
    ),
  );
  const shape = new Shape(outline.flat());
  if (teeth > 20)
    shape.holes = ring(6, 0.58 * radius, 0).map(([x, y]) =>
      new Path().absarc(x, y, 0.19 * radius, 0, 2 * Math.PI),
    );
  const half = width / 2 + 0.04;
  return new Group().add(
    solid(plate(shape, width), material),
    solid(turned(0, -half, 0.21, -half, 0.21, half, 0, half), material),
  );
}

export function ballBearing(material: Material, at: Point): Group {
  const race = (inner: number, outer: number): Mesh =>
    solid(turned(inner, -0.05, outer, -0.05, outer, 0.05, inner, 0.05, inner, -0.05), material);
  const balls = mergeGeometries(
    ring(10, 0.21, 0).map((center) => new SphereGeometry(0.05, 32, 16).translate(...center)),
  );
  const bearing = new Group().add(race(0.12, 0.17), race(0.25, 0.3), solid(balls, material));
  bearing.position.set(...at);
  return bearing;
}

/** A bolt with its washer, whose head points along z. */
export function boltGeometry(length: number): BufferGeometry {
  const head = new CylinderGeometry(0.052, 0.052, 0.045, 6).rotateX(Math.PI / 2).translate(0, 0, 0.035);
  return mergeGeometries([
    toCreasedNormals(head, creaseAngle),
    turned(0, -length, 0.026, -length, 0.026, 0, 0.068, 0, 0.068, 0.014, 0, 0.014),
  ]);
}
