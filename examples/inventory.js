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

/** @type {(outline: string, color: string) => THREE.SpriteMaterial} */
function icon(outline, color) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  brush.scale(2, 2);
  brush.fillStyle = "#35406a";
  brush.roundRect(2, 2, 96, 96, 14);
  brush.fill();
  Object.assign(brush, { fillStyle: color, strokeStyle: "white", lineWidth: 3, lineJoin: "round" });
  brush.fill(new Path2D(outline));
  brush.stroke(new Path2D(outline));
  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  return new THREE.SpriteMaterial({ map });
}
const icons = [
  icon("M50 82C8 52 20 12 50 34C80 12 92 52 50 82Z", "#f03048"),
  icon("M32 24H68L84 44L50 82L16 44Z", "#20d0e8"),
  icon("M42 18H58V40A23 23 0 1 1 42 40Z", "#50d838"),
  icon("M58 14L26 56H46L40 86L74 42H54Z", "#ffc820"),
  icon("M50 16L78 26C78 58 68 76 50 86C32 76 22 58 22 26Z", "#b060ff"),
];

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x14161f);
camera.position.z = 5.6;

// Grey alone would leave a white item white, so a locked one is dimmed too.
for (let i = 0; i < 15; i++) {
  const sprite = new THREE.Sprite(icons[(i + 2 * Math.floor(i / 5)) % 5]);
  sprite.position.set(1.1 * ((i % 5) - 2), 1.1 * (1 - Math.floor(i / 5)), 0);
  sprite.userData.lock = applyGreyscale(sprite, { exposure: -1.5, intensity: i > 6 ? 1 : 0 });
  scene.add(sprite);
}

const raycaster = new THREE.Raycaster();
addEventListener("pointerdown", ({ clientX, clientY }) => {
  const pointer = new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  raycaster.setFromCamera(pointer, camera);
  const lock = raycaster.intersectObject(scene)[0]?.object.userData.lock;
  if (lock) lock.intensity = 1 - lock.intensity;
});

renderer.setAnimationLoop(() => renderer.render(scene, camera));
