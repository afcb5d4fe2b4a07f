import * as THREE from "three";
import { applyGreyscale, presets } from "three-noir";

// MSAA would mix the two colours along edges, so it stays off.
const renderer = new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(55);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

/** @type {(shade: (x: number, y: number) => number, stagger: number, repeat: number) => THREE.Material} */
function masonry(shade, stagger, repeat) {
  const canvas = new OffscreenCanvas(512, 512);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillRect(0, 0, 512, 512);
  for (let i = 0; i < 20; i++) {
    const [x, y] = [i % 5, Math.floor(i / 5)];
    context.fillStyle = `hsl(0 0% ${shade(x % 4, y)}%)`;
    context.fillRect(128 * (x - stagger * (y % 2)) + 2, 128 * y + 3, 124, 122);
  }
  const map = new THREE.CanvasTexture(canvas, undefined, THREE.RepeatWrapping, THREE.RepeatWrapping);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, anisotropy: 8 }).repeat.set(1 / 3, repeat);
  return new THREE.MeshLambertMaterial({ map });
}
const stone = masonry((x, y) => 88 + 10 * Math.sin(5 * x + 11 * y), 0.5, 2 / 3);
const tiles = masonry((x, y) => ((x + y) % 2 ? 100 : 62), 0, 1 / 3);

/** A wall with a round arch. @type {(radius: number, sill: number) => THREE.BufferGeometry} */
function wall(radius, sill) {
  const shape = new THREE.Shape().moveTo(-1.5, -1).lineTo(1.5, -1).lineTo(1.5, 4).lineTo(-1.5, 4);
  const arch = new THREE.Path().absarc(0, 2.2, radius, 0, Math.PI);
  shape.holes.push(arch.lineTo(-radius, sill).lineTo(radius, sill));
  return new THREE.ExtrudeGeometry(shape, { depth: 0.3, bevelEnabled: false, curveSegments: 24 });
}
const plan = new THREE.Shape().moveTo(-2, 0).lineTo(2, 0).lineTo(2, 3).lineTo(-2, 3);
const slab = new THREE.ShapeGeometry(plan).rotateX(-Math.PI / 2).translate(0, 0, 3);
// One bay of a cloister: an arch, a window on each side, the floor and the ceiling.
const bay = new THREE.Group().add(
  new THREE.Mesh(wall(1.3, -0.5), stone),
  new THREE.Mesh(wall(0.95, 0.6), stone)
    .translateX(-1.8)
    .translateZ(1.5)
    .rotateY(Math.PI / 2),
  new THREE.Mesh(wall(0.3, 1.5), stone)
    .translateX(1.5)
    .translateZ(1.5)
    .rotateY(Math.PI / 2),
  new THREE.Mesh(slab, tiles),
  new THREE.Mesh(slab, stone).translateY(4).rotateZ(Math.PI),
);
bay.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
const sun = new THREE.DirectionalLight(0xffffff, 6).translateX(-20).translateY(14).translateZ(6);
Object.assign(sun, { castShadow: true }).shadow.mapSize.set(4096, 1024);
Object.assign(sun.shadow.camera, { left: -30, right: 10, top: 8, bottom: -8 });
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x808080, 1.5));
for (let i = 0; i < 12; i++) scene.add(bay.clone().translateZ(3 - 3 * i));
Object.assign(scene, { background: new THREE.Color("white"), fog: new THREE.Fog("white", 9, 27) });

applyGreyscale(scene, {
  ...presets.oneBit,
  gamma: 1,
  pattern: "dots",
  patternSize: 0.8,
  patternAntialias: false,
});

renderer.setAnimationLoop((time) => {
  camera.position.set(0.35, 1.6 + 0.02 * Math.sin(time / 300), 2.9 - ((time / 1400) % 3));
  camera.rotation.y = 0.12 + 0.12 * Math.sin(time / 3000);
  renderer.render(scene, camera);
});
