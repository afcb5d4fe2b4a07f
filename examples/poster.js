import { changeDpiBlob } from "changedpi";
import * as THREE from "three";
import { NoirRenderer, presets } from "three-noir";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(24);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

camera.position.set(0, 0, 12);

/** @type {(width: number, height: number, draw: (context: OffscreenCanvasRenderingContext2D) => void) => THREE.Texture} */
function paint(width, height, draw) {
  const canvas = new OffscreenCanvas(width, height);
  draw(/** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d")));
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
}
const clouds = paint(1, 256, (context) => {
  for (let y = 0; y < 256; y++) {
    context.fillStyle = `hsl(40 40% ${78 + 9 * Math.sin(y / 5) * Math.sin(y / 13) + 4 * Math.sin(y / 1.7)}%)`;
    context.fillRect(0, y, 1, 1);
  }
});
const title = paint(2048, 256, (context) => {
  Object.assign(context, { font: "bold 190px sans-serif", letterSpacing: "90px", fillStyle: "white" });
  context.fillText("SATURN", 0, 200);
});

const globe = new THREE.Mesh(
  new THREE.SphereGeometry(1.45, 96, 64),
  new THREE.MeshLambertMaterial({ map: clouds }),
);
const planet = new THREE.Group().add(globe).translateX(0.25).translateY(0.3).rotateZ(0.36).rotateX(0.33);
for (const [inner, outer, color] of [
  [1.8, 2.1, 0x8a8a8a],
  [2.13, 2.4, 0xd8d8d8],
  [2.4, 2.7, 0xffffff],
  [2.8, 3.1, 0xc0c0c0],
  [3.14, 3.2, 0xffffff],
]) {
  const ring = new THREE.RingGeometry(inner, outer, 192).rotateX(-Math.PI / 2);
  planet.add(new THREE.Mesh(ring, new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide })));
}
planet.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
const moon = new THREE.Mesh(new THREE.SphereGeometry(0.3), new THREE.MeshLambertMaterial());
const words = new THREE.Mesh(
  new THREE.PlaneGeometry(4, 0.5),
  new THREE.MeshBasicMaterial({ map: title, transparent: true }),
);
const sun = new THREE.DirectionalLight(0xffffff, 3.4);
sun.position.set(-7, 3.2, 3);
sun.castShadow = true;
Object.assign(sun.shadow, { normalBias: 0.02, mapSize: new THREE.Vector2(4096, 4096) });
const scene = new THREE.Scene().add(planet, sun, moon.translateX(-2.6).translateY(1.6));
scene.add(words.translateX(2.15).translateY(-1.95), new THREE.AmbientLight(0xffffff, 0.15));
scene.background = new THREE.Color("black");

const look = { ...presets.newsprint, patternSize: 1.2, gamma: 1.3, inkColor: 0x14234b, paperColor: 0xffdf9e };
const noir = new NoirRenderer(renderer, look);
renderer.setAnimationLoop(() => noir.render(scene, camera));

document.querySelector("#save")?.addEventListener("click", async () => {
  // The pattern scales with the picture, so the print has the screen's dots, drawn more sharply.
  const printCamera = Object.assign(camera.clone(), { zoom: 1 });
  const still = await noir.renderStill(scene, printCamera, { width: 4961, height: 3508 });
  const href = URL.createObjectURL(await changeDpiBlob(await still.convertToBlob(), 300));
  Object.assign(document.createElement("a"), { href, download: "saturn.png" }).click();
  URL.revokeObjectURL(href);
});
