import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  Group,
  MeshBasicMaterial,
  type MeshPhongMaterial,
  type Object3D,
  PlaneGeometry,
  PointLight,
} from "three";
import type { Point } from "../Subject.js";
import { additive, box, copies, glowing, lathe, row, solid, surface, tiledBox } from "../shapes.js";
import { between } from "./between.js";
import { masonry, neonLettering, sashWindow, stripes, towerWindows } from "./textures.js";

// In metres. The street runs along x, and the house fronts stand at z = 0.

function brickwork(hue: number, saturation: number): MeshPhongMaterial {
  const stone = (): string => `hsl(${hue + between(-3, 5)} ${saturation}% ${between(36, 52)}%)`;
  const map = masonry({ columns: 6, rows: 18, joint: 4, corner: 2, mortar: "#3a3835", stone });
  return surface("#fff", 0.1, { map });
}

/** The upper floors of a house, from 3.6 m up, with their windows. */
function upperFloors(x: number, width: number, floors: number, bricks: MeshPhongMaterial): Object3D[] {
  const height = 2.6 * floors + 0.6;
  const columns = Math.floor(width / 1.9);
  const places = row(floors, [x - 0.95 * (columns - 1), 5.1, 0.02], [0, 2.6, 0]).flatMap((first) =>
    row(columns, first, [1.9, 0, 0]),
  );
  const panes = copies(new PlaneGeometry(0.9, 1.5), new MeshBasicMaterial({ map: sashWindow() }), places);
  for (const i of places.keys()) panes.setColorAt(i, new Color(between(0, 1) < 0.4 ? "#ffcf7a" : "#26344f"));
  const trim = surface("#8c8a84");
  return [
    tiledBox([width, height, 7], 2, bricks, [x, 3.6 + height / 2, -3.5]),
    panes,
    copies(new BoxGeometry(1.15, 0.12, 0.3).translate(0, -0.8, 0), trim, places),
    copies(new BoxGeometry(width + 0.1, 0.25, 0.5), trim, row(2, [x, 3.7, 0], [0, height, 0])),
  ];
}

function house(x: number, width: number, floors: number, bricks: MeshPhongMaterial): Group {
  const door = x - width / 2 + 1.3;
  return new Group().add(
    ...upperFloors(x, width, floors, bricks),
    tiledBox([width, 3.6, 7], 2, bricks, [x, 1.8, -3.5]),
    box([1.5, 2.9, 0.12], surface("#77756f"), [door, 1.45, 0]),
    box([1.1, 2.2, 0.18], surface("#12407a", 0.8), [door, 1.25, 0]),
    box([1.1, 0.3, 0.16], glowing("#ffc46b", 1), [door, 2.58, 0]),
  );
}

export function hotel(): Group {
  const iron = surface("#15171a", 0.6);
  const fireEscape = [4.2, 6.8].flatMap((y) => [
    box([3.4, 0.07, 0.9], iron, [-1.9, y, 0.5]),
    box([3.4, 0.04, 0.04], iron, [-1.9, y + 0.9, 0.93]),
    copies(new BoxGeometry(0.025, 0.9, 0.025), iron, row(18, [-3.6, y + 0.45, 0.93], [0.2, 0, 0])),
  ]);
  return house(-1, 8, 3, brickwork(36, 24)).add(...fireEscape);
}

export function neighbours(): Group {
  const [slate, sand] = [brickwork(212, 16), brickwork(44, 22)];
  return new Group().add(house(-9, 8, 2, slate), house(17, 8, 1, sand), house(27, 8, 1, slate));
}

export function diner(): Group {
  const enamel = surface("#0d6b58", 0.9);
  const cloth = stripes("#0b8a5c", "#e9e4d2");
  cloth.repeat.set(14, 1);
  const awning = solid(new PlaneGeometry(7.6, 1.3), surface("#fff", 0, { map: cloth, side: DoubleSide }));
  awning.position.set(7, 3.15, 0.55);
  awning.rotation.x = -1;
  const stool = lathe(0.2, 0, 0.03, 0.06, 0.03, 0.75, 0.2, 0.78, 0.2, 0.88, 0, 0.9);
  const bottle = lathe(0.06, 0, 0.06, 0.22, 0.02, 0.3, 0.02, 0.4);
  const glass = surface("#9fd8d0", 1, { transparent: true, opacity: 0.16 });

  return new Group().add(
    ...upperFloors(7, 8, 1, brickwork(190, 14)),
    awning,
    box([8, 0.8, 0.2], enamel, [7, 0.4, -0.1]),
    box([8, 0.6, 0.2], enamel, [7, 3.3, -0.1]),
    copies(new BoxGeometry(0.14, 3, 0.22), enamel, row(5, [3.07, 1.5, -0.1], [1.965, 0, 0])),
    solid(new PlaneGeometry(8, 2.2), glass, [7, 1.9, -0.08]),
    box([8, 3.6, 0.2], glowing("#f5a92e", 0.8), [7, 1.8, -3]),
    box([0.1, 3.6, 2.8], glowing("#e0922c", 0.55), [10.9, 1.8, -1.6]),
    box([7, 1.15, 0.6], surface("#3d2c14", 1), [7.2, 0.72, -1.7]),
    copies(new BoxGeometry(7, 0.06, 0.3), surface("#2a1f10"), row(2, [7.2, 1.7, -2.8], [0, 0.6, 0])),
    copies(bottle, surface("#0a5a2a", 1), row(20, [4, 1.73, -2.75], [0.34, 0, 0])),
    copies(stool, surface("#143f8a", 1), row(7, [4.2, 0.25, -0.9], [0.95, 0, 0])),
    copies(new CylinderGeometry(0.04, 0.26, 0.2), glowing("#fff", 3), row(4, [4.4, 2.55, -1.2], [1.8, 0, 0])),
  );
}

/** A sign on a dark board, with the light that it throws. It faces +z. */
export function neonSign(lines: string[], color: string, height: number, at: Point): Group {
  const map = neonLettering(lines, color);
  const width = (height * map.image.width) / map.image.height;
  const tubes = new MeshBasicMaterial({ map, color: new Color().setScalar(2.5), ...additive });
  const light = new PointLight(color, 20, 16).translateZ(1.1);
  const sign = new Group().add(
    box([0.94 * width, 0.94 * height, 0.14], surface("#07070a"), [0, 0, 0]),
    solid(new PlaneGeometry(width, height), tubes, [0, 0, 0.09]),
    light,
  );
  sign.position.set(...at);
  return sign;
}

export function skyline(): Group {
  const material = new MeshBasicMaterial({ map: towerWindows() });
  const towers = Array.from({ length: 30 }, (_, i) => {
    const [angle, distance, height] = [(i / 30) * 2 * Math.PI, between(48, 62), between(12, 25)];
    const at: Point = [distance * Math.cos(angle), height / 2, distance * Math.sin(angle)];
    return tiledBox([between(6, 10), height, between(6, 10)], 14, material, at);
  });
  return new Group().add(...towers);
}
