import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { applyGreyscale } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40);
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
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
  size: 64,
}).texture;
camera.position.set(0, 2.2, 5.6);
camera.lookAt(0, 0.6, 0);

const paint = new THREE.MeshStandardMaterial({ color: 0x20a050, roughness: 0.3, metalness: 0.4 });
const glass = new THREE.MeshStandardMaterial({ color: 0x2070c0, roughness: 0.1 });
const rubber = new THREE.MeshStandardMaterial({ color: 0x101010 });
const car = new THREE.Group();
scene.add(car);
/** @type {(geometry: THREE.BufferGeometry, material: THREE.Material, x: number, y: number, z?: number) => void} */
const mount = (geometry, material, x, y, z = 0) =>
  void car.add(new THREE.Mesh(geometry.translate(x, y, z), material));

mount(new RoundedBoxGeometry(3.6, 0.7, 1.6, 5, 0.25), paint, 0, 0.6);
mount(new RoundedBoxGeometry(1.9, 0.7, 1.36, 5, 0.2), glass, -0.25, 1.1);
mount(new RoundedBoxGeometry(1.7, 0.14, 1.3, 5, 0.07), paint, -0.25, 1.44);
for (const side of [-1, 1]) {
  for (const x of [-1.1, 1.1]) mount(new THREE.TorusGeometry(0.24, 0.14), rubber, x, 0.36, 0.76 * side);
  mount(
    new THREE.SphereGeometry(0.17),
    new THREE.MeshBasicMaterial({ color: 0xffd020 }),
    1.72,
    0.68,
    0.5 * side,
  );
  mount(
    new THREE.SphereGeometry(0.14),
    new THREE.MeshBasicMaterial({ color: 0xff1010 }),
    -1.72,
    0.68,
    0.5 * side,
  );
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
