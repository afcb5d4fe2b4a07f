import * as THREE from "three";
import { applyGreyscale, NoirRenderer } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(32);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

camera.position.set(4.5, 4.2, 11);
camera.lookAt(0, 1.9, 0);

const moon = new THREE.DirectionalLight(0xffffff, 2.2).translateX(-2).translateY(4).translateZ(3);
const scene = new THREE.Scene().add(moon, new THREE.HemisphereLight(0xffffff, 0x404040, 0.9));
scene.background = new THREE.Color(0x0a1422);
/** @type {(geometry: THREE.BufferGeometry, color: number, x: number, y: number, z: number) => THREE.Mesh} */
const solid = (geometry, color, x, y, z) =>
  new THREE.Mesh(geometry.translate(x, y, z), new THREE.MeshLambertMaterial({ color, flatShading: true }));

const prism = new THREE.CylinderGeometry(2.4, 2.4, 7.4, 3).rotateZ(Math.PI / 2).rotateX(-Math.PI / 2);
const house = new THREE.Group().add(
  solid(new THREE.BoxGeometry(7, 2.6, 3.6), 0xc08060, 0, 1.3, 0),
  solid(prism.scale(1, 0.4, 1), 0x704040, 0, 3.08, 0),
  solid(new THREE.BoxGeometry(0.6, 1.2, 0.6), 0xc08060, 2, 3.7, 0.4),
  solid(new THREE.BoxGeometry(1, 2, 0.1), 0x304838, -0.8, 1, 1.8),
  solid(new THREE.BoxGeometry(1.8, 0.15, 0.7), 0x909090, -0.8, 0.07, 2.15),
);
for (const x of [-2.5, 0.9, 2.5]) {
  const pane = () => new THREE.BoxGeometry(0.42, 1.1, 0.06);
  house.add(solid(pane(), 0xfff0b0, x - 0.25, 1.5, 1.8), solid(pane(), 0xfff0b0, x + 0.25, 1.5, 1.8));
}
const legs = [-0.12, 0.12].map((z) =>
  solid(new THREE.CapsuleGeometry(0.1, 0.65), 0x502010, 0, -0.4, z).translateY(0.82),
);
const suspect = new THREE.Group().add(
  solid(new THREE.CylinderGeometry(0.22, 0.36, 0.9), 0xff7010, 0, 1.05, 0),
  solid(new THREE.SphereGeometry(0.17), 0xffc090, 0, 1.66, 0),
  solid(new THREE.CylinderGeometry(0.3, 0.3, 0.03), 0x502010, 0, 1.76, 0),
  solid(new THREE.CylinderGeometry(0.15, 0.18, 0.18), 0x502010, 0, 1.86, 0),
  solid(new THREE.BoxGeometry(0.5, 0.34, 0.12), 0xffd040, 0.05, 0.62, 0.42),
  ...legs,
);
scene.add(house, suspect, solid(new THREE.CylinderGeometry(6, 6, 0.1, 64), 0x182434, 0, -0.06, 0));

const vision = applyGreyscale(house, {
  opacity: 0.4,
  exposure: 1.5,
  highlightTint: 0x80c8ff,
  shadowTint: 0x80c8ff,
});
const ink = { outlineColor: 0xfff0c0, outlineSize: 2, outlineAngle: 180 };
const noir = new NoirRenderer(renderer, { saturation: 1, ...ink, outlineObjects: [suspect] });
let goal = 1;
renderer.domElement.addEventListener("click", () => {
  goal = 1 - goal;
});

renderer.setAnimationLoop((time) => {
  vision.intensity += 0.1 * (goal - vision.intensity);
  noir.outline = vision.intensity;
  suspect.position.x = 2.6 * Math.sin(time / 3000 + 0.4);
  for (const [i, leg] of legs.entries()) leg.rotation.z = 0.4 * Math.sin(time / 200 + Math.PI * (i + 0.2));
  noir.render(scene, camera);
});
