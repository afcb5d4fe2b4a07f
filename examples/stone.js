import * as THREE from "three";
import { applyGreyscale } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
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

const sun = new THREE.DirectionalLight(0xfff0dd, 2.4);
sun.position.set(3, 6, 4);
sun.castShadow = true;
const lawn = new THREE.Mesh(new THREE.CircleGeometry(60), new THREE.MeshLambertMaterial({ color: 0x5d9c45 }));
lawn.rotation.x = -Math.PI / 2;
lawn.receiveShadow = true;
const scene = new THREE.Scene().add(sun, lawn, new THREE.HemisphereLight(0xcfe6ff, 0x806040, 1.5));
scene.background = new THREE.Color(0x9fd0f5);
scene.fog = new THREE.Fog(0x9fd0f5, 9, 35);
camera.position.set(0, 2.2, 6.4);
camera.lookAt(0, 1.55, 0);

const wizard = new THREE.Group();
/** @type {[THREE.BufferGeometry, number, number, number, number][]} */
const parts = [
  [new THREE.CylinderGeometry(0.3, 0.8, 1.7), 0x2f4fe0, 0, 0.85, 0],
  [new THREE.TorusGeometry(0.52, 0.07).rotateX(Math.PI / 2), 0xffc020, 0, 0.95, 0],
  [new THREE.SphereGeometry(0.36), 0xffb890, 0, 1.95, 0],
  [new THREE.ConeGeometry(0.26, 0.8).rotateX(2.85), 0xffffff, 0, 1.5, 0.36],
  [new THREE.CylinderGeometry(0.62, 0.62, 0.05), 0xe02828, 0, 2.18, 0],
  [new THREE.ConeGeometry(0.36, 1), 0xe02828, 0, 2.7, 0],
  [new THREE.CapsuleGeometry(0.13, 0.6).rotateZ(1.2), 0x2f4fe0, 0.6, 1.4, 0],
  [new THREE.CylinderGeometry(0.04, 0.04, 2.3), 0xa05a20, 1, 1.15, 0],
  [new THREE.IcosahedronGeometry(0.18), 0x20e0c0, 1, 2.4, 0],
];
for (const [geometry, color, x, y, z] of parts) {
  const part = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));
  part.position.set(x, y, z);
  part.castShadow = true;
  wizard.add(part);
}
scene.add(wizard);

// A plane's inside lies behind its normal: here, below the height of -constant.
const sweep = new THREE.Plane(new THREE.Vector3(0, 1, 0));
applyGreyscale(wizard, { region: sweep, regionFeather: 0.15, formula: "oklab", contrast: -0.5 });

renderer.setAnimationLoop((time) => {
  sweep.constant = -1.3 - 2 * Math.sin(time / 1500);
  wizard.rotation.y = 0.3 * Math.sin(time / 2000);
  renderer.render(scene, camera);
});
