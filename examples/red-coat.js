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

const sun = new THREE.DirectionalLight(0xffffff, 2.6);
sun.position.set(3, 5, 4);
const square = new THREE.Mesh(
  new THREE.CircleGeometry(60),
  new THREE.MeshLambertMaterial({ color: 0x8890a0 }),
);
square.rotation.x = -Math.PI / 2;
const scene = new THREE.Scene().add(sun, square, new THREE.HemisphereLight(0xffffff, 0x404040, 1));
scene.background = new THREE.Color(0xb0c4dc);
scene.fog = new THREE.Fog(0xb0c4dc, 6, 24);
camera.position.set(0, 2.8, 7);
camera.lookAt(0, 0.8, 0);

/** @param {THREE.ColorRepresentation} color */
function person(color) {
  const coat = new THREE.Mesh(
    new THREE.CylinderGeometry(0.18, 0.38, 1.3).translate(0, 0.65, 0),
    new THREE.MeshLambertMaterial({ color }),
  );
  const head = new THREE.Mesh(
    new THREE.SphereGeometry(0.17),
    new THREE.MeshLambertMaterial({ color: 0xf0c8a8 }),
  );
  const hat = new THREE.Mesh(
    new THREE.ConeGeometry(0.3, 0.2),
    new THREE.MeshLambertMaterial({ color: 0x202030 }),
  );
  const body = new THREE.Group().add(coat, head.translateY(1.45), hat.translateY(1.65));
  scene.add(body);
  return { body, coat };
}
// Others wear red too, so no kept hue could pick hers out.
const crowd = Array.from({ length: 70 }, (_, i) => person(new THREE.Color().setHSL((i % 7) / 7, 0.7, 0.25)));
const heroine = person(0xe01010);
heroine.body.position.z = 2.2;

const looks = [presets.noir, presets.sepia, presets.newsprint];
const noir = new NoirRenderer(renderer, { ...presets.noir, keepObjects: [heroine.coat] }).prepare(...looks);
let clicks = 0;
renderer.domElement.addEventListener("click", () => noir.setValues(looks[++clicks % looks.length]));

renderer.setAnimationLoop((time) => {
  for (const [i, { body }] of crowd.entries()) {
    const across = THREE.MathUtils.euclideanModulo(7.7 * i + ((-1) ** i * time) / 2000, 24) - 12;
    body.position.set(across, 0.04 * Math.abs(Math.sin(time / 250 + i)), 1.2 - 0.16 * i);
  }
  heroine.body.position.x = 1.5 * Math.sin(time / 4000);
  noir.render(scene, camera);
});
