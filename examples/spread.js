import * as THREE from "three";
import { applyGreyscale } from "three-noir";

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

const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(2, 5, 3);
const meadow = new THREE.Mesh(
  new THREE.CircleGeometry(40),
  new THREE.MeshLambertMaterial({ color: 0x4c9a32 }),
);
meadow.rotation.x = -Math.PI / 2;
const flowers = new THREE.InstancedMesh(
  new THREE.IcosahedronGeometry(0.17),
  new THREE.MeshLambertMaterial(),
  1500,
);
for (let i = 0; i < flowers.count; i++) {
  // A sunflower's spiral fills a disc evenly.
  const place = new THREE.Vector3().setFromCylindricalCoords(
    0.32 * Math.sqrt(i),
    2.4 * i,
    0.2 + 0.1 * Math.sin(i),
  );
  flowers.setMatrixAt(i, new THREE.Matrix4().setPosition(place));
  flowers.setColorAt(i, new THREE.Color([0xff3040, 0xffd020, 0xff70d0, 0x5070ff, 0xffffff][i % 5]));
}
const scene = new THREE.Scene().add(sun, meadow, flowers, new THREE.HemisphereLight(0xffffff, 0x404040, 1.3));
camera.position.set(0, 7, 9);
camera.lookAt(0, 0, 0);

// The array is read at each frame, so it may change in place. It holds up to eight shapes.
const spheres = [
  new THREE.Sphere(new THREE.Vector3(-1.5, 0, 1), 2),
  new THREE.Sphere(new THREE.Vector3(3, 0, -2), 1),
];
applyGreyscale(scene, { region: spheres, regionInvert: true, regionFeather: 0.8 });

const raycaster = new THREE.Raycaster();
addEventListener("pointerdown", ({ clientX, clientY }) => {
  const pointer = new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  raycaster.setFromCamera(pointer, camera);
  const [hit] = raycaster.intersectObject(meadow);
  if (!hit) return;
  if (spheres.length === 8) spheres.shift();
  spheres.push(new THREE.Sphere(hit.point, 0));
});

let lastTime = 0;
renderer.setAnimationLoop((time) => {
  for (const sphere of spheres)
    sphere.radius = THREE.MathUtils.damp(sphere.radius, 2.5, 1.5, (time - lastTime) / 1000);
  lastTime = time;
  renderer.render(scene, camera);
});
