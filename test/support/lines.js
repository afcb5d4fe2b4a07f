// Scenes for the tests of outlines. They are white on white, so that only the lines show.
import * as THREE from "three";
import { basic } from "./props.js";

export const white = [255, 255, 255];

export async function whiteStage(create, parameters) {
  const stage = await create({ size: [96, 96], ...parameters });
  if (!parameters?.alpha) stage.scene.background = new THREE.Color("white");
  return stage;
}

/** A cube that is seen edge-on. The middle row crosses two silhouettes and a crease. */
export const cube = (material = basic(white)) =>
  new THREE.Mesh(new THREE.BoxGeometry(), material).rotateY(Math.PI / 4);
export const square = (material = basic(white)) => new THREE.Mesh(new THREE.PlaneGeometry(), material);

/** A large sheet whose two halves differ by an angle. The fold lies along its y axis. */
export function fold(degrees) {
  const geometry = new THREE.PlaneGeometry(60, 60, 2, 1);
  const { position } = geometry.deleteAttribute("normal").attributes;
  for (let i = 0; i < position.count; i++)
    position.setZ(i, -Math.abs(position.getX(i)) * Math.tan(THREE.MathUtils.degToRad(degrees / 2)));
  return new THREE.Mesh(geometry, basic(white));
}

export const inkOfRow = (frame, y) =>
  Array.from({ length: frame.width }, (_, x) => 1 - frame.at(x, y)[1] / 255);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The widths of the lines that a row crosses, to the nearest pixel. */
export function lineWidths(frame, y = frame.height >> 1) {
  const runs = inkOfRow(frame, y)
    .join(" ")
    .replace(/(^| )0(?= |$)/g, "|")
    .split("|");
  return runs.filter((run) => run.trim()).map((run) => Math.round(sum(run.trim().split(" ").map(Number))));
}
