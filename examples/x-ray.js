import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { applyGreyscale, NoirRenderer } from "three-noir";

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

camera.position.set(7, 4.5, 9);
new OrbitControls(camera, renderer.domElement);
const sun = new THREE.DirectionalLight(0xffffff, 2).translateY(2).translateZ(1);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x808080, 1.6));
scene.background = new THREE.Color("white");

/** A part of a torch, from pairs of radius and x. @type {(color: number, ...profile: number[]) => THREE.Mesh} */
function turned(color, ...profile) {
  const points = profile.flatMap((radius, i) => (i % 2 ? [] : new THREE.Vector2(radius, profile[i + 1])));
  const geometry = toCreasedNormals(new THREE.LatheGeometry(points, 64).rotateZ(-Math.PI / 2), 0.5);
  return new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({ color, side: THREE.DoubleSide }));
}
/** @type {(x: number) => THREE.Object3D} */
const cell = (x) =>
  turned(0x20262e, 0, 0, 0.42, 0, 0.42, 1.1)
    .add(turned(0xe08a30, 0.42, 1.1, 0.42, 1.6, 0.14, 1.6, 0.14, 1.68, 0, 1.68))
    .translateX(x);
const rib = turned(0x2a6fb0, 0.55, 0, 0.6, 0, 0.6, 0.14, 0.55, 0.14);
const ribs = [0, 1, 2, 3, 4, 5].map((i) => rib.clone().translateX(0.3 * i - 2.2));

/** @type {Record<string, THREE.Object3D>} */
const parts = {
  Batteries: new THREE.Group().add(cell(-2.5), cell(-0.8)),
  Reflector: turned(0xc8d0d8, 0.2, 1.2, 0.5, 1.45, 0.72, 1.85, 0.86, 2.4),
  Bulb: turned(0xffd020, 0, 0.9, 0.16, 0.9, 0.16, 1.4, 0.26, 1.6, 0.2, 1.85, 0, 1.95),
  Barrel: turned(0x2a6fb0, 0.55, -2.5, 0.55, 0.9).add(...ribs),
  Head: turned(
    0xd04030,
    0.55,
    0.9,
    0.62,
    0.9,
    0.98,
    1.8,
    0.98,
    2.2,
    1.04,
    2.2,
    1.04,
    2.6,
    0.88,
    2.6,
    0.88,
    2.45,
  ),
  Cap: turned(0xd04030, 0, -3.05, 0.5, -3.05, 0.62, -2.93, 0.62, -2.5, 0.55, -2.5),
};
scene.add(...Object.values(parts));

applyGreyscale(scene, { opacity: 0.25, clay: 1 });
let solid = applyGreyscale(parts.Batteries, { intensity: 0 });
const list = /** @type {HTMLSelectElement} */ (document.querySelector("#part"));
list.append(...Object.keys(parts).map((name) => new Option(name)));
list.addEventListener("change", () => {
  solid.dispose();
  solid = applyGreyscale(parts[list.value], { intensity: 0 });
});

// This pass keeps the colours, and only adds the lines.
const noir = new NoirRenderer(renderer, { saturation: 1, outline: 1, outlineParts: true });
renderer.setAnimationLoop(() => noir.render(scene, camera));
