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
sun.position.set(3, 5, 2);
const land = new THREE.InstancedMesh(
  new THREE.CylinderGeometry(0.56, 0.56, 1, 6),
  new THREE.MeshLambertMaterial(),
  900,
);
for (let i = 0; i < land.count; i++) {
  const row = Math.floor(i / 30);
  const [x, z] = [(i % 30) - 14.75 + (row % 2) / 2, 0.866 * (row - 14.5)];
  const height = Math.max(
    0,
    Math.round(1.6 + 1.3 * Math.sin(0.5 * x + Math.sin(0.4 * z)) + 1.3 * Math.cos(0.6 * z)),
  );
  land.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 0.25 * height - 1.5, z));
  land.setColorAt(i, new THREE.Color([0x2a80e0, 0xeed080, 0x70bc40, 0x2c8840, 0xb08860][height]));
}
const scout = new THREE.Mesh(
  new THREE.ConeGeometry(0.35, 1),
  new THREE.MeshLambertMaterial({ color: 0xff2020 }),
);
land.add(scout);
const fog = new THREE.Group().add(land);
const scene = new THREE.Scene().add(sun, fog, new THREE.HemisphereLight(0xffffff, 0x404040, 1));
camera.position.set(0, 15, 11);
camera.lookAt(0, -1, 0.5);

// White is unseen, and black has been seen. The top of the canvas lies at the far side of the bounds.
const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
brush.fillStyle = "white";
brush.fillRect(0, 0, 128, 128);
const map = new THREE.CanvasTexture(canvas);
const bounds = new THREE.Box3(new THREE.Vector3(-16, 0, -16), new THREE.Vector3(16, 0, 16));
const sight = new THREE.Sphere(new THREE.Vector3(), 2.4);
// In sight is in colour. Outside each region, the next handle above acts: unseen is dark, and remembered is grey.
applyGreyscale(land, { region: sight, regionFeather: 0.6, intensity: 0 });
applyGreyscale(fog, { region: { map, bounds }, exposure: -5 });
applyGreyscale(scene, { exposure: -0.7 });

/** @param {number} time */
function scoutAt(time) {
  scout.position.set(7 * Math.sin(time / 3000), 0.5, 4.5 * Math.sin(time / 1900));
  sight.center.copy(scout.position).setY(-0.5);
  const [x, y] = [4 * (scout.position.x + 16), 4 * (scout.position.z + 16)];
  const seen = brush.createRadialGradient(x, y, 8, x, y, 12);
  seen.addColorStop(0, "black");
  seen.addColorStop(1, "transparent");
  brush.fillStyle = seen;
  brush.fillRect(0, 0, 128, 128);
  map.needsUpdate = true;
}
for (let time = -9000; time < 0; time += 200) scoutAt(time);

renderer.setAnimationLoop((time) => {
  scoutAt(time);
  renderer.render(scene, camera);
});
