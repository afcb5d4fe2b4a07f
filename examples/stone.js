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

camera.position.set(0, 1.5, 6);
camera.lookAt(0, 1.6, 0);

// A stone circle at dusk, with a warm key light and a cool rim light.
const sun = new THREE.DirectionalLight(0xffe2b8, 3).translateX(-4).translateY(4).translateZ(3);
const rim = new THREE.DirectionalLight(0x88b0ff, 3).translateX(5).translateY(2).translateZ(-4);
Object.assign(sun, { castShadow: true }).shadow.normalBias = 0.03;
const scene = new THREE.Scene().add(sun, rim, new THREE.HemisphereLight(0x8090d0, 0x302820, 0.9));
Object.assign(scene, { background: new THREE.Color(0x27305a), fog: new THREE.Fog(0x27305a, 6, 19) });
/** @type {(geometry: THREE.BufferGeometry, color: number) => THREE.Mesh} */
function solid(geometry, color) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}
scene.add(solid(new THREE.PlaneGeometry(60, 60, 4, 4).rotateX(-Math.PI / 2), 0x2f6a28));
for (let i = 0; i < 8; i++) {
  const stone = solid(
    new THREE.DodecahedronGeometry().rotateX(i).scale(0.7, 2 + 0.4 * Math.sin(5 * i), 0.5),
    0x707488,
  );
  stone.position.setFromCylindricalCoords(6.5, 2 + 0.326 * i, 0.9);
  scene.add(stone);
}

/** A cone with `folds` pleats, whose tip leans to the side. @type {(radius: number, height: number, folds: number, lean: number) => THREE.BufferGeometry} */
function cloth(radius, height, folds, lean) {
  const cone = new THREE.ConeGeometry(radius, height, 96, 24).translate(0, height / 2, 0);
  const { position } = cone.attributes;
  for (let i = 0; i < position.count; i++) {
    const { x, y, z } = new THREE.Vector3().fromBufferAttribute(position, i);
    const pleat = 1 + 0.09 * Math.sin(folds * Math.atan2(x, z) + 2 * y * Math.sign(folds));
    position.setXYZ(i, pleat * x + lean * (y / height) ** 4, y, pleat * z);
  }
  cone.computeVertexNormals();
  return cone;
}
const wizard = new THREE.Group().add(
  solid(cloth(0.75, 2.7, 11, 0), 0x2f4fe0),
  solid(cloth(0.24, 1, 6, 0).rotateZ(1).translate(0.8, 1.35, 0.1), 0x2f4fe0),
  solid(cloth(0.24, 1.1, 6, 0).rotateZ(-0.45).translate(-0.55, 0.95, 0.1), 0x2f4fe0),
  solid(new THREE.SphereGeometry(0.3).translate(0, 2, 0.03), 0xffb890),
  solid(new THREE.SphereGeometry(0.08).translate(0, 2.02, 0.36), 0xff9878),
  solid(new THREE.SphereGeometry(0.1).translate(0.88, 1.33, 0.1), 0xffb890),
  solid(cloth(0.27, 1.05, 14, 0.15).rotateX(2.8).translate(0, 1.92, 0.18), 0xffffff),
  solid(cloth(0.66, 0.2, 3, 0).translate(0, 2.13, 0), 0xe02828),
  solid(cloth(0.35, 1, 0, -0.45).translate(0, 2.15, 0), 0xe02828),
  solid(new THREE.CylinderGeometry(0.045, 0.025, 2.4).translate(0.92, 1.2, 0.1), 0xa05a20),
  solid(new THREE.OctahedronGeometry(0.14).scale(1, 1.7, 1).translate(0.92, 2.58, 0.1), 0x20ffd0),
);
scene.add(wizard);

// A plane's inside lies behind its normal: here, below the height of -constant.
const sweep = new THREE.Plane(new THREE.Vector3(0, 1, 0));
applyGreyscale(wizard, { region: sweep, regionFeather: 0.15, clay: 1, exposure: -0.7 });

renderer.setAnimationLoop((time) => {
  sweep.constant = -1.1 - 2.3 * Math.sin(time / 1500);
  wizard.rotation.y = 0.3 * Math.sin(time / 2000);
  renderer.render(scene, camera);
});
