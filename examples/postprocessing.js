import * as POST from "postprocessing";
import * as THREE from "three";
import { presets } from "three-noir";
import { NoirEffect } from "three-noir/postprocessing";

const renderer = new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50);
function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.5); // A narrow screen shows as much across.
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const lamp = new THREE.PointLight(0xffc890, 60);
lamp.position.set(0.6, 2.6, -4);
lamp.castShadow = true;
lamp.add(
  new THREE.Mesh(
    new THREE.SphereGeometry(0.2),
    new THREE.MeshBasicMaterial({ color: new THREE.Color(9, 8, 6) }),
  ),
);
const floor = new THREE.Mesh(
  new THREE.CircleGeometry(60),
  new THREE.MeshStandardMaterial({ color: 0x809070, roughness: 0.5 }),
);
floor.rotation.x = -Math.PI / 2;
floor.receiveShadow = true;
const scene = new THREE.Scene().add(lamp, floor, new THREE.HemisphereLight(0xb0c0e0, 0x201810, 1.3));
scene.background = new THREE.Color(0x101830);
scene.fog = new THREE.Fog(0x101830, 6, 30);
for (let i = 0; i < 16; i++) {
  const column = new THREE.Mesh(
    new THREE.CylinderGeometry(0.28, 0.33, 7),
    new THREE.MeshStandardMaterial({ color: 0xa8b090 }),
  );
  column.position.set(i % 2 ? 2.4 : -2.4, 3.5, 2 - 2.2 * Math.floor(i / 2));
  column.castShadow = true;
  scene.add(column);
}
const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(0.5, 0.17, 128, 16),
  new THREE.MeshStandardMaterial({ color: 0xe01818, roughness: 0.35, emissive: 0x500000 }),
);
knot.position.set(-0.4, 1.1, -1);
knot.castShadow = true;
scene.add(knot);
camera.position.set(0, 1.6, 5);

// The look comes last, so that its curve and grain act on what is shown.
const composer = new POST.EffectComposer(renderer, {
  frameBufferType: THREE.HalfFloatType,
  multisampling: 4,
});
const bloom = new POST.BloomEffect({ mipmapBlur: true, luminanceThreshold: 1 });
composer.addPass(new POST.RenderPass(scene, camera));
composer.addPass(
  new POST.EffectPass(
    camera,
    bloom,
    new POST.ToneMappingEffect({ mode: POST.ToneMappingMode.NEUTRAL }),
    new NoirEffect(presets.redOnly),
  ),
);
addEventListener("resize", () => composer.setSize(innerWidth, innerHeight));

renderer.setAnimationLoop((time) => {
  knot.rotation.y = time / 2500;
  composer.render();
});
