import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { applyGreyscale } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(24);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x16384c);
const room = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.03, 0.1, 100, {
  size: 64,
});
scene.environment = room.texture;
camera.position.set(0, 2.4, 8.6);
camera.lookAt(0, 0.7, 0);

/** @type {(color: number, metalness: number) => THREE.Material} */
const glossy = (color, metalness) => new THREE.MeshStandardMaterial({ color, metalness, roughness: 0.22 });
const [paint, glass, chrome] = [glossy(0x20a050, 0.5), glossy(0x1060b0, 0.6), glossy(0xffffff, 1)];
const rubber = new THREE.MeshLambertMaterial({ color: 0x181818 });
const [lamp, tailLamp] = [0xffd020, 0xff1010].map((color) => new THREE.MeshBasicMaterial({ color }));
const car = new THREE.Group();
scene.add(car);
/** @type {(shape: THREE.BufferGeometry, look: THREE.Material, x: number, y: number, z?: number) => unknown} */
const mount = (shape, look, x, y, z = 0) => car.add(new THREE.Mesh(shape.translate(x, y, z), look));
/** A rounded slab with a side view. @type {(shape: THREE.Shape, depth: number, round: number) => THREE.BufferGeometry} */
function slab(shape, depth, round) {
  const options = { depth, bevelSize: round, bevelThickness: round, bevelSegments: 8, curveSegments: 24 };
  return toCreasedNormals(new THREE.ExtrudeGeometry(shape, options).translate(0, 0, -depth / 2));
}

const body = new THREE.Shape().moveTo(-1.7, 0.5).bezierCurveTo(-1.6, 0.9, -1.2, 0.85, 0.6, 0.85);
mount(slab(body.quadraticCurveTo(1.7, 0.85, 1.7, 0.5), 0.8, 0.2), paint, 0, 0);
const cabin = new THREE.Shape().moveTo(-1.3, 0.9).bezierCurveTo(-0.9, 1.5, 0.2, 1.55, 0.5, 0.9);
mount(slab(cabin, 0.8, 0.14), paint, 0, 0);
mount(slab(cabin, 1.06, 0.02).scale(0.8, 0.6, 1), glass, -0.06, 0.56); // The side windows.
mount(slab(cabin, 0.6, 0.14).scale(1.07, 0.97, 1), glass, 0.035, 0); // The two screens.
for (const side of [-1, 1]) {
  for (const x of [-1.1, 1.15]) {
    const wing = new THREE.Shape()
      .moveTo(0.52, 0)
      .absarc(0, 0, 0.52, 0, 2.1)
      .quadraticCurveTo(-0.6, 0.25, -0.85, 0);
    mount(slab(wing.absarc(0, 0, 0.47, Math.PI, 0, true), 0.16, 0.09), paint, x, 0.36, 0.66 * side);
    mount(new THREE.TorusGeometry(0.25, 0.1, 16), rubber, x, 0.35, 0.72 * side);
    mount(new THREE.SphereGeometry(0.2).scale(1, 1, 0.5), chrome, x, 0.35, 0.74 * side);
  }
  mount(new THREE.SphereGeometry(0.13), lamp, 1.66, 0.76, 0.66 * side);
  mount(new THREE.SphereGeometry(0.07), tailLamp, -1.8, 0.6, 0.66 * side);
  mount(new THREE.CapsuleGeometry(0.05, 1.5).rotateX(Math.PI / 2), chrome, 1.92 * side, 0.33);
}

const handle = applyGreyscale(paint);
let goal = 1;
renderer.domElement.addEventListener("click", () => {
  goal = 1 - goal;
});

renderer.setAnimationLoop((time) => {
  handle.intensity += 0.08 * (goal - handle.intensity);
  car.rotation.y = time / 4000 - 0.7;
  renderer.render(scene, camera);
});
