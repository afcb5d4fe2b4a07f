import { pass } from "three/tsl";
import * as THREE from "three/webgpu";
import { noir, presets } from "three-noir/tsl";

const renderer = await new THREE.WebGPURenderer({ antialias: true }).init();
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
scene.background = new THREE.Color(0x3070e0);
scene.fog = new THREE.Fog(0x3070e0, 12, 60);
for (let i = 0; i < 90; i++) {
  const material = new THREE.MeshLambertMaterial({ color: 0x3fa03a, flatShading: true });
  const tree = new THREE.Mesh(new THREE.ConeGeometry(0.8, 2.6 + Math.sin(7 * i), 7), material);
  tree.position.setFromCylindricalCoords(6 + 0.2 * i, 2.4 * i, 1.2 + Math.sin(7 * i) / 2);
  scene.add(tree);
}

// The node takes the options of every pass, as live properties.
const look = noir(pass(scene, camera), presets.infraredGlow);
const pipeline = new THREE.RenderPipeline(renderer, look);

renderer.setAnimationLoop((time) => {
  camera.position.setFromCylindricalCoords(3, time / 15000, 2.4);
  camera.lookAt(0, 2.4, 0);
  pipeline.render();
});
