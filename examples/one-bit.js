import * as THREE from "three";
import { NoirRenderer, presets } from "three-noir";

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

renderer.shadowMap.enabled = true;
const sun = new THREE.DirectionalLight(0xffffff, 1.6);
sun.position.set(-5, 4, 2);
sun.castShadow = true;
sun.shadow.normalBias = 0.04;
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x000000, 0.3));
scene.background = new THREE.Color(0x404040);

const marble = new THREE.MeshLambertMaterial();
/** @type {(geometry: THREE.BufferGeometry, y: number, radius?: number, angle?: number) => void} */
function build(geometry, y, radius = 0, angle = 0) {
  const mesh = new THREE.Mesh(geometry, marble);
  mesh.position.setFromCylindricalCoords(radius, angle, y);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
}
// A round temple: steps, columns, a ring and a dome.
for (let i = 0; i < 4; i++) build(new THREE.CylinderGeometry(2 + 0.4 * i, 2 + 0.4 * i, 0.2, 64), -0.2 * i);
for (let i = 0; i < 10; i++) build(new THREE.CylinderGeometry(0.15, 0.19, 2), 1.1, 1.6, (i * Math.PI) / 5);
build(new THREE.CylinderGeometry(1.95, 1.85, 0.35, 64), 2.25);
build(new THREE.SphereGeometry(1.6, 48, 16, 0, 2 * Math.PI, 0, Math.PI / 2), 2.4);
build(new THREE.IcosahedronGeometry(0.5), 1);

const noir = new NoirRenderer(renderer, { ...presets.oneBit, outline: 1 });

renderer.setAnimationLoop((time) => {
  camera.position.setFromCylindricalCoords(8.6, time / 9000, 2.6);
  camera.lookAt(0, 1.35, 0);
  noir.render(scene, camera);
});
