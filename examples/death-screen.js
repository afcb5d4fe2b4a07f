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

const sun = new THREE.DirectionalLight(0xfff2dd, 2.6);
sun.position.set(4, 5, 3);
const lawn = new THREE.Mesh(new THREE.CircleGeometry(80), new THREE.MeshLambertMaterial({ color: 0x5d9c45 }));
lawn.rotation.x = -Math.PI / 2;
const scene = new THREE.Scene().add(sun, lawn, new THREE.HemisphereLight(0xcfe6ff, 0x806040, 1.2));
scene.background = new THREE.Color(0x70b4f0);
scene.fog = new THREE.Fog(0x70b4f0, 12, 60);
for (let i = 0; i < 90; i++) {
  const material = new THREE.MeshLambertMaterial({ color: i % 6 ? 0x2f8a3a : 0xd82020, flatShading: true });
  const tree = new THREE.Mesh(new THREE.ConeGeometry(0.8, 2.6 + Math.sin(7 * i), 7), material);
  tree.position.setFromCylindricalCoords(6 + 0.2 * i, 2.4 * i, 1.2 + Math.sin(7 * i) / 2);
  scene.add(tree);
}
camera.position.set(0, 1.7, 0.5); // Not right above the lawn's middle vertex, where some GPUs lose its fog.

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
  camera.rotation.set(0.1 * death, time / 20000, 0.3 * death);
  camera.position.y = 1.7 - 1.2 * death;
  noir.setValues(mixLooks(alive, dead, death)).render(scene, camera);
});
