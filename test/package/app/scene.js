// What the docs' snippets take for granted: a red square, with a green texture to hand, before a blue backdrop.
import * as THREE from "three";

export const texture = new THREE.DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1);
texture.needsUpdate = true;

/** @type {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} */
export const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ color: "red" }));
export const scene = new THREE.Scene().add(mesh);
scene.background = new THREE.Color("blue");
export const camera = new THREE.OrthographicCamera().translateZ(5);

export function show(renderer) {
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  renderer.setAnimationLoop(() => renderer.render(scene, camera));
}
