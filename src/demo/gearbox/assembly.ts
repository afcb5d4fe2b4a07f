import { Group, type Material, type Object3D, Shape } from "three";
import type { Point } from "../Subject.js";
import { box, row, solid } from "../shapes.js";
import {
  ballBearing,
  boltGeometry,
  gear,
  metal,
  plate,
  radiusPerTooth,
  ring,
  turned,
} from "./machineParts.js";

/** The teeth of each stage's small and large gear. */
const stages = [
  [14, 30],
  [14, 38],
];
/** The x of the three shafts, which lie in the plane at which the housing is split. */
const inputX = -1.3;
const middleX = inputX + radiusPerTooth * (stages[0][0] + stages[0][1]);
const outputX = middleX + radiusPerTooth * (stages[1][0] + stages[1][1]);
const shaftXs = [inputX, middleX, outputX];
/** The z of the housing's side walls, and the y of its underside. */
const side = 0.6;
const floor = -1.3;

const groupOf = (...parts: Object3D[]): Group => new Group().add(...parts);

function lid(paint: Material): Group {
  const tangent = Math.PI / 2 + Math.asin(0.4 / (outputX - inputX));
  const profile = new Shape().absarc(outputX, 0, 1.15, 0, tangent).absarc(inputX, 0, 0.75, tangent, Math.PI);
  const hatch = box([0.9, 0.08, 0.7], paint, [-0.25, 0.95, 0]).rotateZ(tangent - Math.PI / 2);
  const breather = turned(0, 0, 0.06, 0, 0.06, 0.14, 0.11, 0.14, 0.11, 0.22, 0, 0.25).rotateX(-Math.PI / 2);
  return groupOf(
    solid(plate(profile, 2 * side), paint),
    hatch.add(solid(breather, paint)),
    ...flanges(paint, 0.04),
  );
}

const flanges = (paint: Material, y: number): Object3D[] =>
  [-2.19, 2.39].map((x) => box([0.28, 0.08, 2 * side], paint, [x, y, 0]));

function housing(paint: Material): Group {
  const profile = new Shape()
    .moveTo(-2.05, 0)
    .lineTo(-2.05, -0.7)
    .lineTo(-1.6, floor + 0.14)
    .lineTo(2, floor + 0.14)
    .lineTo(2.25, -0.9)
    .lineTo(2.25, 0);
  const rib = new Shape()
    .moveTo(0, floor + 0.14)
    .lineTo(0.3, floor + 0.14)
    .lineTo(0.06, -0.5)
    .lineTo(0, -0.5);
  const ribs = shaftXs.flatMap((x) =>
    [1, -1].map((sign) => solid(plate(rib, 0.09), paint, [x, 0, sign * side]).rotateY((-sign * Math.PI) / 2)),
  );
  return groupOf(
    solid(plate(profile, 2 * side), paint),
    box([4, 0.14, 2], paint, [0.1, floor + 0.07, 0]),
    ...ribs,
    ...flanges(paint, -0.04),
  );
}

function motor(paint: Material): Group {
  const fins = ring(28, 0.56, -0.95).map(([x, y, z]) =>
    box([0.14, 0.03, 1.1], paint, [x, y, z]).rotateZ(Math.atan2(y, x)),
  );
  const body = turned(
    0,
    -2.05,
    0.45,
    -2.05,
    0.63,
    -1.9,
    0.63,
    -1.5,
    0.52,
    -1.5,
    0.52,
    -0.35,
    0.36,
    -0.22,
    0.36,
    -0.1,
    0.6,
    -0.1,
    0.6,
    0,
    0,
    0,
  );
  const whole = groupOf(solid(body, paint), box([0.45, 0.3, 0.5], paint, [0, 0.66, -0.85]), ...fins);
  whole.position.set(inputX, 0, -side);
  return whole;
}

function bolts(steel: Material): Group {
  const [short, long] = [boltGeometry(0.16), boltGeometry(0.24).rotateX(-Math.PI / 2)];
  const onCovers = shaftXs.flatMap((shaftX) =>
    ring(6, 0.35, side + 0.07).map(([x, y, z]): Point => [shaftX + x, y, z]),
  );
  const onFlanges = [-2.2, 2.4].flatMap((x) => row(3, [x, 0.08, -0.42], [0, 0, 0.42]));
  const onFoot = [-0.83, 0.83].flatMap((z) => row(2, [-1.7, floor + 0.14, z], [3.6, 0, 0]));
  return groupOf(
    ...onCovers.map((at) => solid(short, steel, at)),
    ...[...onFlanges, ...onFoot].map((at) => solid(long, steel, at)),
  );
}

/** A geared motor of about 100 meshes and 100,000 triangles. Its covers are flush, and its gears are inside the housing. */
export function buildAssembly(): { parts: Map<string, Object3D>; paint: Material } {
  const [paint, dark, steel, brass, orange] = ["#3f7fb8", "#3c4450", "#c3c8cf", "#e0a830", "#e2542c"].map(
    metal,
  );
  const gearAt = (teeth: number, width: number, material: Material, at: Point): Object3D => {
    // A large gear is turned by half a tooth, so that its gaps meet the small one's teeth.
    const wheel = gear(teeth, width, material).rotateZ(teeth > 20 ? Math.PI / teeth : 0);
    wheel.position.set(...at);
    return wheel;
  };
  const shaft = (x: number, from: number, to: number): Object3D =>
    solid(turned(0, from, 0.12, from, 0.12, to - 0.03, 0.09, to, 0, to), steel, [x, 0, 0]);
  const cover = turned(0, 0, 0.45, 0, 0.45, 0.07, 0.26, 0.07, 0.23, 0.13, 0, 0.13);
  const coupling = turned(0.12, 0, 0.22, 0, 0.22, 0.25, 0.42, 0.25, 0.42, 0.36, 0.12, 0.36, 0.12, 0);
  // Links store these names, so they never change.
  const parts = new Map<string, Object3D>([
    ["Lid", lid(paint)],
    ["Housing", housing(paint)],
    ["Motor", motor(dark)],
    ["Covers", groupOf(...shaftXs.map((x) => solid(cover, steel, [x, 0, side])))],
    ["Bolts", bolts(dark)],
    ["Coupling", solid(coupling, orange, [outputX, 0, 0.98])],
    ["First pinion", gearAt(stages[0][0], 0.3, orange, [inputX, 0, -0.2])],
    ["First wheel", gearAt(stages[0][1], 0.26, brass, [middleX, 0, -0.2])],
    ["Second pinion", gearAt(stages[1][0], 0.36, orange, [middleX, 0, 0.2])],
    ["Second wheel", gearAt(stages[1][1], 0.32, brass, [outputX, 0, 0.2])],
    ["Shafts", groupOf(shaft(inputX, -0.8, 0.58), shaft(middleX, -0.58, 0.58), shaft(outputX, -0.58, 1.42))],
    ["Bearings", groupOf(...shaftXs.flatMap((x) => [-0.52, 0.52].map((z) => ballBearing(steel, [x, 0, z]))))],
  ]);
  return { parts, paint };
}
