import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { applyGreyscale, presets } from "three-noir";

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

const sun = new THREE.DirectionalLight(0xffffff, 2.4);
sun.position.set(-4, 5, 3);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x101010, 0.45));
scene.background = new THREE.Color("white");
camera.position.set(0, 1.3, 6.2);
new OrbitControls(camera, renderer.domElement);

// An octopus. Any model would do in its place, with or without UVs.
const skin = new THREE.MeshStandardMaterial({ color: 0xd0c0b0, roughness: 0.45 });
const head = new THREE.Mesh(
  new THREE.SphereGeometry(1, 48, 32).scale(0.95, 1.15, 1).translate(0, 0.85, 0),
  skin,
);
const octopus = new THREE.Group().add(head);
for (const x of [-0.42, 0.42]) {
  const eye = new THREE.Mesh(
    new THREE.SphereGeometry(0.17),
    new THREE.MeshPhongMaterial({ color: 0, specular: 0xffffff }),
  );
  octopus.add(eye.translateX(x).translateY(0.55).translateZ(0.8));
}

const arm = new THREE.CylinderGeometry(0.04, 0.36, 3.6, 24, 48).translate(0, 1.8, 0);
const joints = Array.from(
  { length: arm.attributes.position.count },
  (_, i) => Math.abs(arm.attributes.position.getY(i)) / 0.3,
);
const indices = joints.flatMap((at) => [Math.floor(at), Math.floor(at) + 1, 0, 0]);
arm.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(indices, 4));
arm.setAttribute(
  "skinWeight",
  new THREE.Float32BufferAttribute(
    joints.flatMap((at) => [1 - (at % 1), at % 1, 0, 0]),
    4,
  ),
);
const arms = Array.from({ length: 8 }, (_, i) => {
  const mesh = new THREE.SkinnedMesh(arm, skin);
  const bones = Array.from({ length: 14 }, (_, joint) => new THREE.Bone().translateY(joint ? 0.3 : 0));
  for (const [joint, bone] of bones.entries()) (bones[joint - 1] ?? mesh).add(bone);
  mesh.bind(new THREE.Skeleton(bones));
  octopus.add(
    mesh
      .translateY(0.45)
      .rotateY((i + 0.5) * (Math.PI / 4))
      .translateX(-0.3)
      .rotateZ(2.75),
  );
  return bones;
});
scene.add(octopus);

applyGreyscale(scene, presets.engraving);

renderer.setAnimationLoop((time) => {
  for (const [i, bones] of arms.entries()) {
    for (const [joint, bone] of bones.entries())
      bone.rotation.z = -0.05 * joint * (1 + 0.6 * Math.sin(time / 900 + 2.4 * i - 0.4 * joint));
  }
  octopus.position.y = 0.1 * Math.sin(time / 900);
  renderer.render(scene, camera);
});
