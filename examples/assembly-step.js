import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { applyGreyscale, NoirRenderer, presets } from "three-noir";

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

camera.position.set(6.5, 5, 10);
new OrbitControls(camera, renderer.domElement);

const wood = new THREE.MeshBasicMaterial();
/** @type {(width: number, height: number, depth: number, x: number, y: number, z: number) => THREE.Mesh} */
const board = (width, height, depth, x, y, z) =>
  new THREE.Mesh(new THREE.BoxGeometry(width, height, depth).translate(x, y, z), wood);
/** @type {(radius: number, length: number) => THREE.BufferGeometry} */
const rod = (radius, length) => new THREE.CylinderGeometry(radius, 0.7 * radius, length, 32);
/** @type {(x: number, y: number) => THREE.Object3D} */
const drawer = (x, y) =>
  board(1.44, 0.7, 0.08, x, y, 0.66).add(
    board(1.3, 0.04, 1.2, x, y - 0.28, 0.02),
    board(1.3, 0.5, 0.04, x, y - 0.05, -0.56),
    ...[-0.67, 0.67].map((side) => board(0.04, 0.5, 1.2, x + side, y - 0.05, 0.02)),
    new THREE.Mesh(
      rod(0.07, 0.12)
        .rotateX(Math.PI / 2)
        .translate(x, y, 0.76),
      wood,
    ),
  );
const leg = new THREE.Mesh(rod(0.1, 0.5).translate(0, -1.05, 0), wood);
const legs = [-1.35, 1.35].flatMap((x) => [-0.5, 0.5].map((z) => leg.clone().translateX(x).translateZ(z)));
const walls = [-1.52, 0, 1.52].map((x) => board(0.08, 1.42, 1.36, x, -0.01, 0.02));

/** Each step has its parts, and the y and z from which they slide into place. @type {[THREE.Object3D, number, number][]} */
const steps = [
  [board(3.12, 0.08, 1.4, 0, -0.76, 0).add(...legs), 0, 0],
  [board(3.12, 1.42, 0.04, 0, -0.01, -0.68).add(...walls), 0.5, 0],
  [board(3.3, 0.1, 1.5, 0, 0.75, 0), 0.5, 0],
  [new THREE.Group().add(drawer(-0.76, -0.36), drawer(0.76, -0.36), drawer(-0.76, 0.35)), 0, 0.9],
  [drawer(0.76, 0.35), 0, 1.3],
];
const scene = new THREE.Scene().add(...steps.map(([parts]) => parts));
scene.background = new THREE.Color("white");

let current = steps.length - 2;
function nextStep() {
  current = (current + 1) % steps.length;
  for (const [i, [parts, y, z]] of steps.entries()) {
    parts.visible = i <= current;
    parts.position.set(0, y, z).multiplyScalar(Number(i === current));
    applyGreyscale(parts, { opacity: i === current ? 1 : 0 }); // At 0, a ghost is faint lines alone.
  }
}
nextStep();
document.querySelector("#next")?.addEventListener("click", nextStep);

const noir = new NoirRenderer(renderer, presets.lineArt);
renderer.setAnimationLoop(() => noir.render(scene, camera));

document.querySelector("#save")?.addEventListener("click", async () => {
  const text = await noir.renderSVG(scene, camera, { width: innerWidth, height: innerHeight });
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `step-${current + 1}.svg` }).click();
  URL.revokeObjectURL(href);
});
