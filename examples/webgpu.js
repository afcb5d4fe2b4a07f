import { pass } from "three/tsl";
import * as THREE from "three/webgpu";
import { noir, presets } from "three-noir/tsl";

const renderer = await new THREE.WebGPURenderer({ antialias: true }).init();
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

const sun = new THREE.DirectionalLight(0xfff2dd, 2.8).translateX(24).translateY(22).translateZ(14);
Object.assign(sun, { castShadow: true }).shadow.mapSize.setScalar(2048);
Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 40, bottom: -40 });
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x808060, 0.9));
scene.background = new THREE.Color(0x2458d0);

/** @type {(geometry: THREE.BufferGeometry, color: number, matrices: THREE.Matrix4[]) => void} */
function addCopies(geometry, color, matrices) {
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial({ color }), matrices.length);
  for (const [i, matrix] of matrices.entries()) mesh.setMatrixAt(i, matrix);
  scene.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
}
const random = THREE.MathUtils.seededRandom;
random(7);

// An avenue of poplars across a meadow. Infrared film turns the leaves white and the sky black.
const trees = Array.from({ length: 18 }, (_, i) =>
  new THREE.Matrix4().setPosition(i % 2 ? 4 : -4, 0, -3.2 * i),
);
const leaves = trees.flatMap((tree) =>
  Array.from({ length: 900 }, () => {
    const height = random();
    const radius = 1.5 * Math.sin(Math.PI * height ** 0.65) * (0.7 + 0.3 * random());
    const at = new THREE.Vector3().setFromCylindricalCoords(radius, 7 * random(), 1.7 + 6.5 * height);
    return new THREE.Matrix4()
      .makeRotationAxis(at.clone().normalize(), 7 * random())
      .setPosition(at)
      .premultiply(tree);
  }),
);
addCopies(new THREE.OctahedronGeometry(0.2), 0x58a038, leaves);
addCopies(new THREE.CylinderGeometry(0.05, 0.24, 6).translate(0, 3, 0), 0x40302a, trees);
addCopies(new THREE.PlaneGeometry(600, 600).rotateX(-Math.PI / 2), 0x508038, [new THREE.Matrix4()]);
addCopies(new THREE.BoxGeometry(3.6, 0.05, 400), 0x66666e, [new THREE.Matrix4()]);

// Clouds, as clusters of puffs.
const puffs = Array.from({ length: 260 }, (_, i) => {
  const [across, size] = [random() + random() - 1, 1.5 + 3 * random()];
  const at = [
    48 * (i % 6) - 120 + 24 * across,
    22 + 19 * ((i % 6) % 3) + 6 * random() * (1 - Math.abs(across)),
    -150,
  ];
  return new THREE.Matrix4()
    .makeScale(1.7 * size, size, size)
    .setPosition(at[0], at[1], at[2] + 9 * random());
});
addCopies(new THREE.IcosahedronGeometry(1, 2), 0xffffff, puffs);

// The node takes the options of every pass, as live properties.
const look = noir(pass(scene, camera), { ...presets.infraredGlow, exposure: 0.9 });
const pipeline = new THREE.RenderPipeline(renderer, look);

renderer.setAnimationLoop((time) => {
  camera.position.set(-0.8 + Math.sin(time / 5000), 1.5, 11.5 + 2 * Math.cos(time / 7000));
  camera.lookAt(0.6, 3.7, 0);
  pipeline.render();
});
