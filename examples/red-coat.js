import * as THREE from "three";
import { NoirRenderer, presets } from "three-noir";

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
camera.position.set(0, 4.4, 8);
camera.lookAt(0, 0.8, 0.8);

// A low sun throws long shadows across the square.
const sun = new THREE.DirectionalLight(0xffffff, 4).translateX(-12).translateY(7).translateZ(3);
Object.assign(sun, { castShadow: true }).shadow.mapSize.setScalar(2048);
Object.assign(sun.shadow.camera, { left: -14, right: 14, top: 9, bottom: -9 });
const paving = new THREE.MeshLambertMaterial({ color: 0xb8b4ac });
const square = new THREE.Mesh(new THREE.PlaneGeometry(60, 60, 4, 4), paving).rotateX(-Math.PI / 2);
square.receiveShadow = true;
const scene = new THREE.Scene().add(sun, square, new THREE.HemisphereLight(0xffffff, 0x404040, 0.9));
Object.assign(scene, { background: new THREE.Color(0xc8ccd0), fog: new THREE.Fog(0xc8ccd0, 9, 26) });

/** @type {(...profile: number[]) => THREE.BufferGeometry} */
const lathe = (...profile) =>
  new THREE.LatheGeometry(
    profile.flatMap((x, i) => (i % 2 ? [] : new THREE.Vector2(x, profile[i + 1]))),
    20,
  );
const shapes = [
  lathe(0.3, 0.42, 0.19, 0.98, 0.23, 1.3, 0.18, 1.41, 0.07, 1.45, 0.1, 1.52).scale(1, 1, 0.75), // Coat
  new THREE.SphereGeometry(0.115).translate(0, 1.58, 0),
  lathe(0, 1.64, 0.22, 1.63, 0.12, 1.67, 0.1, 1.79, 0, 1.77), // Hat
  ...[-0.09, 0.09].map((x) => new THREE.CapsuleGeometry(0.06, 0.7).translate(x, -0.4, 0)),
  ...[-1, 1].map((side) =>
    new THREE.CapsuleGeometry(0.06, 0.5).rotateZ(0.15 * side).translate(0.25 * side, 1.08, 0),
  ),
];
/** @param {THREE.ColorRepresentation} coatColor */
function person(coatColor) {
  const colors = [coatColor, 0xf0c8a8, 0x282830, 0x202020, 0x202020, coatColor, coatColor];
  const parts = shapes.map(
    (shape, i) => new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: colors[i] })),
  );
  const body = new THREE.Group().add(...parts.map((part) => Object.assign(part, { castShadow: true })));
  return {
    body,
    coat: [parts[0], ...parts.slice(5)],
    legs: parts.slice(3, 5).map((leg) => leg.translateY(0.8)),
  };
}
// Others wear red too, so no kept hue could pick hers out.
const crowd = Array.from({ length: 40 }, (_, i) => person(`hsl(${51 * i}, 70%, 35%)`));
for (const { body } of crowd) scene.add(body.rotateY(Math.PI / 2));
const heroine = person(0xe01010);
scene.add(heroine.body.translateX(-0.9).translateZ(2.9));

let clicks = 0;
const looks = [presets.noir, presets.sepia, presets.newsprint];
const noir = new NoirRenderer(renderer, { ...presets.noir, keepObjects: heroine.coat }).prepare(...looks);
renderer.domElement.addEventListener("click", () => noir.setValues(looks[++clicks % looks.length]));

renderer.setAnimationLoop((time) => {
  for (const [i, { body, legs }] of crowd.entries()) {
    const across = THREE.MathUtils.euclideanModulo(7.7 * i + ((-1) ** i * time) / 1200, 20) - 10;
    body.position.set(across, 0, 1.8 - 0.24 * i);

    for (const [side, leg] of legs.entries())
      leg.rotation.x = 0.4 * Math.sin(time / 250 + i + side * Math.PI);
  }
  noir.render(scene, camera);
});
