import * as THREE from "three";
import { VRButton } from "three/addons/webxr/VRButton.js";
import { applyGreyscale, presets } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.xr.enabled = true;
document.body.append(renderer.domElement, VRButton.createButton(renderer));
const camera = new THREE.PerspectiveCamera(50);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const lamp = new THREE.PointLight(0xffc890, 60);
lamp.position.set(0.6, 2.6, -4);
lamp.castShadow = true;
lamp.add(
  new THREE.Mesh(
    new THREE.SphereGeometry(0.2),
    new THREE.MeshBasicMaterial({ color: new THREE.Color(9, 8, 6) }),
  ),
);
const floor = new THREE.Mesh(
  new THREE.CircleGeometry(60),
  new THREE.MeshStandardMaterial({ color: 0x9a8570, roughness: 0.5 }),
);
floor.rotation.x = -Math.PI / 2;
floor.receiveShadow = true;
const scene = new THREE.Scene().add(lamp, floor, new THREE.HemisphereLight(0xb0c0e0, 0x201810, 1.3));
scene.background = new THREE.Color(0x101830);
scene.fog = new THREE.Fog(0x101830, 6, 30);
for (let i = 0; i < 16; i++) {
  const column = new THREE.Mesh(
    new THREE.CylinderGeometry(0.28, 0.33, 7),
    new THREE.MeshStandardMaterial({ color: 0xa8b090 }),
  );
  column.position.set(i % 2 ? 2.4 : -2.4, 3.5, 2 - 2.2 * Math.floor(i / 2));
  column.castShadow = true;
  scene.add(column);
}
const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(0.5, 0.17, 128, 16),
  new THREE.MeshStandardMaterial({ color: 0xffb020, roughness: 0.35, emissive: 0x603000 }),
);
knot.position.set(-0.4, 1.1, -1);
knot.castShadow = true;
scene.add(knot);
// In a headset, the head moves within this group.
camera.position.y = 1.6;
scene.add(new THREE.Group().add(camera).translateZ(3));

applyGreyscale(scene, presets.noir);
applyGreyscale(knot, { intensity: 0 });

renderer.setAnimationLoop((time) => {
  knot.rotation.y = time / 2500;
  renderer.render(scene, camera);
});
