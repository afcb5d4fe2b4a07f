import * as THREE from "three";
import { GreyscaleMaterial } from "three-noir";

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

// A beach ball's six stripes.
const colors = [0xe62828, 0xfac81e, 0x1ea050, 0xfafaf5, 0x1e64e6, 0xfa7814];
const stripes = colors.flatMap((hex) => [hex >> 16, (hex >> 8) & 255, hex & 255, 255]);
const map = new THREE.DataTexture(new Uint8Array(stripes), 6, 1);
map.needsUpdate = true;

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x1c1c20);
camera.position.z = 7;

// The scene has no lights: each material brings its own.
const balls = [0, 0.5, 1].map((intensity, i) => {
  const material = new GreyscaleMaterial({ map, intensity, lightAmbient: 0.25 });
  const ball = new THREE.Mesh(new THREE.SphereGeometry(1, 48, 32), material);
  ball.position.x = 2.3 * (i - 1);
  ball.rotation.x = 0.9;
  scene.add(ball);
  return ball;
});

renderer.setAnimationLoop((time) => {
  for (const ball of balls) {
    ball.rotation.y = time / 2000;
    ball.material.lightDirection.set(Math.cos(time / 1500), -0.8, -1);
  }
  renderer.render(scene, camera);
});
