import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { NoirRenderer, presets } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(20);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

camera.position.set(1.5, 14, 12.5);
new OrbitControls(camera, renderer.domElement);

const scene = new THREE.Scene();
const material = new THREE.MeshBasicMaterial();
/** @type {(radius: number, height: number, sides?: number) => THREE.Mesh} */
const cylinder = (radius, height, sides = 48) =>
  new THREE.Mesh(new THREE.CylinderGeometry(radius, radius, height, sides), material);
/** @type {(radius: number, angle: number) => THREE.Vector2} */
const polar = (radius, angle) => new THREE.Vector2(Math.cos(angle), Math.sin(angle)).multiplyScalar(radius);

/** A gear's radius follows from its number of teeth, so any two of them mesh. @param {number} teeth */
function gear(teeth) {
  const radius = teeth / 16;
  const corners = Array.from({ length: 4 * teeth }, (_, i) =>
    polar(
      radius + (i % 4 < 2 ? 0.11 : -0.14),
      ((i - 0.5 - 0.12 * [-1, 1, -1, 1][i % 4]) * Math.PI) / 2 / teeth,
    ),
  );
  const shape = new THREE.Shape(corners);
  for (let i = 0; teeth > 15 && i < 5; i++) {
    const [from, to] = [i, i + 1].map((spoke) => 0.4 * Math.PI * spoke);
    const [outer, inner] = [radius - 0.34, 0.5];
    const opening = new THREE.Path().absarc(0, 0, outer, from + 0.1 / outer, to - 0.1 / outer);
    shape.holes.push(opening.absarc(0, 0, inner, to - 0.1 / inner, from + 0.1 / inner, true));
  }
  const wheel = new THREE.ExtrudeGeometry(shape, { depth: 0.26, bevelEnabled: false }).rotateX(Math.PI / 2);
  return new THREE.Mesh(wheel, material).add(
    cylinder(0.33, 0.3),
    cylinder(0.22, 0.66, 6),
    cylinder(0.1, 1.3),
  );
}

// Each gear has a number of teeth, and a direction from the gear before it.
const train = [
  [18, 0],
  [10, 0.7],
  [30, -0.65],
  [12, 0.95],
  [16, -0.2],
];
const centre = new THREE.Vector2(-3.65, -0.3);
const gears = train.map(([teeth, direction], i) => {
  if (i > 0) centre.add(polar((teeth + train[i - 1][0]) / 16, direction));
  const mesh = gear(teeth).translateX(centre.x).translateZ(centre.y);
  scene.add(mesh);
  return mesh;
});

const noir = new NoirRenderer(renderer, { ...presets.lineArt, inkColor: 0x14213d, paperColor: 0xfaf7ee });

renderer.setAnimationLoop((time) => {
  let angle = time / 4000;
  for (const [i, [teeth, direction]] of train.entries()) {
    // Where two gears touch, a tooth of one lies in a gap of the other.
    if (i > 0) angle = direction + Math.PI + (Math.PI + (direction - angle) * train[i - 1][0]) / teeth;
    gears[i].rotation.y = -angle;
  }
  noir.render(scene, camera);
});
