import * as THREE from "three";
import { mixLooks, NoirRenderer, presets } from "three-noir";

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

const sun = new THREE.DirectionalLight(0xfff2dd, 2.4).translateX(-5).translateY(4).translateZ(3);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xdfeeff, 0x806040, 1.3));
Object.assign(scene, { background: new THREE.Color(0x90c0e8), fog: new THREE.Fog(0x90c0e8, 15, 90) });
/** @type {(geometry: THREE.BufferGeometry, color: number, count?: number) => THREE.InstancedMesh} */
function add(geometry, color, count = 1) {
  const material = new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide });
  const mesh = new THREE.InstancedMesh(geometry, material, count);
  scene.add(mesh);
  return mesh;
}

// A field of poppies, densest near the camera.
add(new THREE.PlaneGeometry(200, 200, 8, 8).rotateX(-Math.PI / 2), 0x3c6a28);
const grass = add(new THREE.ConeGeometry(0.012, 0.6, 3, 1, true).translate(0, 0.3, 0), 0x6aa040, 9000);
const petals = new THREE.SphereGeometry(0.06, 9, 3, 0, 2 * Math.PI, 1.6).translate(0, 0.65, 0);
const poppies = add(petals, 0xe01414, 420);
const [plant, random] = [new THREE.Object3D(), THREE.MathUtils.seededRandom];
for (let i = 0; i < grass.count; i++) {
  plant.position.setFromCylindricalCoords(1.5 + 16 * random() ** 2, Math.PI + 1.8 * (random() - 0.5), 0);
  plant.rotation.set(0.5 * (random() - 0.3), 0, 0.5 * (random() - 0.5));
  plant.updateMatrix();
  for (const mesh of i < poppies.count ? [grass, poppies] : [grass]) mesh.setMatrixAt(i, plant.matrix);
}

// A windmill beyond it.
add(new THREE.CylinderGeometry(0.9, 1.5, 5.5), 0xa08c78).position.set(4, 2.75, -26);
add(new THREE.ConeGeometry(1.15, 1.4), 0x503828).position.set(4, 6.2, -26);
const sails = add(new THREE.BoxGeometry(0.7, 3.4, 0.05).translate(0.3, 2, 0), 0x6a4c30, 4);
for (let i = 0; i < 4; i++) sails.setMatrixAt(i, new THREE.Matrix4().makeRotationZ((i * Math.PI) / 2));
sails.position.set(4, 5.6, -24.6);

const alive = { saturation: 1, vignette: 1, vignetteSize: 2 };
const dead = { ...presets.nitrate, keepColor: 0xff0000, keepRange: 15, vignette: 1, vignetteSize: 0.8 };
const noir = new NoirRenderer(renderer).prepare(alive, dead);

let goal = 0;
addEventListener("pointerdown", () => {
  goal = 1 - goal;
});

let death = 0;
let lastTime = 0;
renderer.setAnimationLoop((time) => {
  death = THREE.MathUtils.damp(death, goal, 1.2, (time - lastTime) / 1000);
  lastTime = time;
  sails.rotation.z = time / 3000;
  camera.rotation.set(0.08 * death, 0, 0.2 * death);
  camera.position.y = 1.5 - 0.6 * death;
  noir.setValues(mixLooks(alive, dead, death)).render(scene, camera);
});
