import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  type Material,
  type Object3D,
  Shape,
  SphereGeometry,
  SpotLight,
  type Texture,
  TorusGeometry,
} from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { Point } from "../Subject.js";
import { box, copies, glowing, halo, row, solid, surface } from "../shapes.js";

/** Gives a side view its width, with rounded edges. */
function widen(outline: Shape, width: number, rounding: number): BufferGeometry {
  const depth = width - 2 * rounding;
  const options = {
    depth,
    bevelSize: rounding,
    bevelThickness: rounding,
    bevelSegments: 5,
    curveSegments: 14,
  };
  // The helper welds vertices to a hundredth of a unit, so it works here in centimetres.
  const geometry = new ExtrudeGeometry(outline, options).translate(0, 0, -depth / 2).scale(100, 100, 100);
  return toCreasedNormals(geometry, 0.7).scale(0.01, 0.01, 0.01);
}

const bothSides = ([x, y, z]: Point): Point[] => [
  [x, y, z],
  [x, y, -z],
];

/** The key light: one hard, low beam for both headlamps, which throws tall shadows up the wall. */
function beam(): Object3D[] {
  const light = new SpotLight("#fff1d6", 230, 24, 0.52, 0.2);
  light.position.set(-2.35, 0.8, 0);
  light.target.position.set(-8, 1.9, 0);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(1024);
  light.shadow.normalBias = 0.03;
  return [light, light.target];
}

export const taxiPaint = (): Material => surface("#ffbe0a", 1);

/** A 1940s cab, with its nose towards -x. */
export function taxi(paint: Material, glow: Texture): Group {
  const black = surface("#0c0d10", 1);
  const chrome = surface("#e8ecf2", 1);
  const glass = surface("#16283a", 1);

  const body = new Shape()
    .moveTo(-1.95, 0.5)
    .quadraticCurveTo(-2, 0.9, -1.5, 0.92)
    .lineTo(1.3, 0.95)
    .quadraticCurveTo(2, 0.9, 2.1, 0.5);
  const cabin = new Shape()
    .moveTo(-0.7, 0.9)
    .lineTo(-0.38, 1.42)
    .bezierCurveTo(0.4, 1.58, 1.25, 1.6, 1.6, 0.9);
  const sideWindows = [
    new Shape().moveTo(-0.55, 1.14).lineTo(-0.34, 1.43).lineTo(0.3, 1.48).lineTo(0.3, 1.14),
    new Shape().moveTo(0.46, 1.14).lineTo(0.46, 1.48).quadraticCurveTo(1.1, 1.48, 1.28, 1.14),
  ];
  const wing = new Shape().moveTo(-0.52, 0.42).bezierCurveTo(-0.55, 0.98, 0.5, 0.98, 0.8, 0.42);
  const windscreen = box([0.03, 0.42, 1.1], glass, [-0.625, 1.29, 0]);
  windscreen.rotation.z = -0.55;
  const axles = (y: number, z: number): Point[] => [...bothSides([-1.35, y, z]), ...bothSides([1.3, y, z])];
  const lamps = bothSides([-1.9, 0.78, 0.66]);

  return new Group().add(
    solid(widen(body, 1.45, 0.16), paint),
    solid(widen(cabin, 1.36, 0.13), paint),
    ...sideWindows.map((outline) => solid(widen(outline, 1.38, 0.02), glass)),
    windscreen,
    ...beam(),
    copies(widen(wing, 0.36, 0.1), black, axles(0, 0.7)),
    box([2, 0.06, 1.76], black, [0, 0.35, 0]),
    copies(new TorusGeometry(0.24, 0.11, 10, 24), surface("#111"), axles(0.35, 0.81)),
    copies(new CylinderGeometry(0.25, 0.25, 0.23).rotateX(Math.PI / 2), surface("#eee"), axles(0.35, 0.81)),
    copies(new SphereGeometry(0.14, 14, 8).scale(1, 1, 0.5), chrome, axles(0.35, 0.92)),
    copies(
      new CapsuleGeometry(0.06, 1.7).rotateX(Math.PI / 2),
      chrome,
      row(2, [-2.22, 0.38, 0], [4.55, 0, 0]),
    ),
    box([0.1, 0.4, 0.72], black, [-2.08, 0.66, 0]),
    copies(new BoxGeometry(0.04, 0.42, 0.03), chrome, row(9, [-2.14, 0.66, -0.32], [0, 0, 0.08])),
    copies(new BoxGeometry(0.07, 0.07, 1.46), black, row(16, [-0.7, 0.93, 0], [0.14, 0, 0])),
    copies(new BoxGeometry(0.07, 0.07, 1.46), black, row(16, [-0.63, 0.86, 0], [0.14, 0, 0])),
    box([0.14, 0.14, 0.46], glowing("#fff2c4", 1.6), [0.1, 1.7, 0]),
    copies(new SphereGeometry(0.12, 14, 10), glowing("#fff6dc", 6), lamps),
    ...lamps.map(([x, y, z]) => halo(glow, "#ffe9b8", 1.3, [x - 0.3, y, z])),
  );
}
