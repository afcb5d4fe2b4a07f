import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { MarchingCubes } from "three/addons/objects/MarchingCubes.js";
import { applyGreyscale, NoirRenderer, presets } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(22);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 0.7); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

camera.position.set(4, 0.9, 4.4);
new OrbitControls(camera, renderer.domElement).target.y = -0.08;
camera.lookAt(0, -0.08, 0);

// Half of a cat, as tapered limbs: x, y, z and radius at each end. Any model would do in its place.
const limbs = [
  [0, -0.4, -0.24, 0.27, 0, 0.1, 0.1, 0.19], // Body
  [0, 0.14, 0.11, 0.15, 0, 0.48, 0.15, 0.1], // Neck
  [0.03, 0.57, 0.17, 0.14, 0.015, 0.515, 0.325, 0.045], // Head
  [0.1, 0.67, 0.14, 0.055, 0.155, 0.88, 0.16, 0.006], // Ear
  [0.11, 0.05, 0.16, 0.085, 0.07, -0.64, 0.24, 0.04], // Front leg
  [0.07, -0.675, 0.25, 0.035, 0.075, -0.675, 0.32, 0.042], // Front paw
  [0.13, -0.5, -0.26, 0.19, 0.2, -0.36, -0.06, 0.1], // Thigh
  [0.2, -0.67, -0.2, 0.05, 0.21, -0.675, 0.1, 0.042], // Hind paw
].map((ends) => [0, 4].map((start) => new THREE.Vector4().fromArray(ends, start)));
const bronze = new THREE.MeshStandardMaterial({ color: 0x8c6a3c, metalness: 1, roughness: 0.3 });
const cat = Object.assign(new MarchingCubes(100, bronze, false, false, 50000), { isolation: 1 });
const [line, point, onLimb] = [new THREE.Line3(), new THREE.Vector3(), new THREE.Vector3()];
for (let i = 0; i < 100 ** 3; i++) {
  point
    .set(Math.abs((i % 100) - 50), (Math.floor(i / 100) % 100) - 50, Math.floor(i / 1e4) - 50)
    .divideScalar(50);
  for (const [a, b] of point.x < 0.4 ? limbs : []) {
    line.start.copy(a);
    line.end.copy(b);
    const along = line.closestPointToPointParameter(point, true);
    const distance = line.at(along, onLimb).distanceTo(point) - THREE.MathUtils.lerp(a.w, b.w, along);
    cat.field[i] += Math.exp(-45 * distance); // The sum blends the limbs into one body.
  }
}
cat.update();
const path = [
  [0, -0.6, -0.45],
  [0.3, -0.68, -0.46],
  [0.38, -0.68, -0.05],
  [0.32, -0.68, 0.32],
  [0.1, -0.68, 0.45],
];
const tail = new THREE.CatmullRomCurve3(path.map((at) => new THREE.Vector3(...at)));
const parts = [
  new THREE.TubeGeometry(tail, 48, 0.04, 24),
  new THREE.TorusGeometry(0.15, 0.022, 24, 48).rotateX(1.85).translate(0, 0.33, 0.135),
  ...[-1, 1].map((side) =>
    new THREE.SphereGeometry(0.04).scale(1.2, 0.7, 1).translate(0.068 * side, 0.6, 0.272),
  ),
  new THREE.BoxGeometry(0.92, 0.16, 1.2).translate(0, -0.8, -0.05),
  new THREE.BoxGeometry(1.02, 0.06, 1.3).translate(0, -0.91, -0.05),
];
const sun = new THREE.DirectionalLight(0xffffff, 3).translateX(-2).translateY(4).translateZ(4);
const scene = new THREE.Scene().add(cat, sun, new THREE.HemisphereLight(0xffffff, 0x303030, 0.6));
scene.add(...parts.map((part) => new THREE.Mesh(part, bronze)));
scene.background = new THREE.Color("white");

applyGreyscale(scene, { clay: 1, pattern: "lines", patternSize: 0.8, whitePoint: 0.9, gamma: 1.4 });
const noir = new NoirRenderer(renderer, {
  outline: 1,
  outlineAngle: 50,
  paperColor: presets.engraving.paperColor,
});

renderer.setAnimationLoop(() => noir.render(scene, camera));
