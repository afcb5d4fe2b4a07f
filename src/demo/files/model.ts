import {
  type AnimationClip,
  AnimationMixer,
  Box3,
  type BufferGeometry,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Group,
  InstancedMesh,
  Light,
  type Material,
  type Mesh,
  MeshDepthMaterial,
  type MeshPhysicalMaterial,
  type Object3D,
  type SkinnedMesh,
  Sphere,
  Texture,
  Vector3,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { fadeDownwards, fillDownwards, paint } from "../paint.js";
import type { Subject, Viewpoint } from "../Subject.js";
import { FileError } from "./FileError.js";

/** A model is scaled to this radius, whatever its units, so one camera and one light suit all. */
const radius = 2;
const home: Viewpoint = { camera: [1.5, 1.3, 5.3], target: [0, 0, 0] };
/** How many poses of an animation are measured. */
const poseCount = 16;
const background = fadeDownwards("#1d2431", "#46536a", "#2a3140");

/** A studio to reflect: bright above, dark below, with a ring of softboxes. */
const environment = paint(256, 128, (brush) => {
  fillDownwards(brush, "#bbb", "#8a8e96", "#686b72", "#444548", "#333");
  brush.fillStyle = "#fff";
  for (let i = 0; i < 4; i++) brush.fillRect(64 * i + 10, 26 + 12 * (i % 2), 24, 18);
});
environment.mapping = EquirectangularReflectionMapping;

function keyLight(): DirectionalLight {
  const light = new DirectionalLight("#fff6e8", 2.2);
  light.position.set(-3, 5, 4);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(2048);
  light.shadow.normalBias = 0.02;
  Object.assign(light.shadow.camera, { left: -3, right: 3, top: 3, bottom: -3, far: 14 });
  return light;
}

function free(object: Object3D): void {
  const { geometry, material, skeleton } = object as Partial<SkinnedMesh<BufferGeometry, Material>>;
  if (object instanceof InstancedMesh || object instanceof Light) object.dispose();
  for (const each of [geometry, material, skeleton, object.customDepthMaterial]) each?.dispose();
  for (const value of Object.values(material ?? {})) {
    if (!(value instanceof Texture)) continue;
    value.dispose();
    if (value.image instanceof ImageBitmap) value.image.close();
  }
}

/** `GreyscaleMaterial` neither glows nor lets light through, so it would turn a sign or a pane black. */
function keepsMaterial({ material }: Mesh): boolean {
  const { emissive, transmission } = material as Partial<MeshPhysicalMaterial>;
  return Boolean(emissive?.getHex() || transmission);
}

/** The bounds of the whole animation, and the time of its first pose that is of full size, to show while paused. */
function measure(
  scene: Object3D,
  mixer: AnimationMixer,
  clip?: AnimationClip,
): { bounds: Box3; start: number } {
  const times = clip
    ? Array.from({ length: poseCount + 1 }, (_, i) => (0.9999 * clip.duration * i) / poseCount)
    : [0];
  const boxes = times.map((time) => {
    mixer.setTime(time);
    scene.updateMatrixWorld();
    return new Box3().setFromObject(scene, clip !== undefined);
  });
  const sizes = boxes.map((box) => box.getSize(new Vector3()).length());
  const first = sizes.findIndex((size) => size >= 0.7 * Math.max(...sizes));
  return { bounds: boxes.reduce((all, box) => all.union(box)), start: times[first] ?? 0 };
}

/** Frames, lights and animates a loaded model. */
export function stageModel(name: string, { scene, animations }: GLTF): Subject {
  const items = new Map<string, Object3D>();
  scene?.traverse((object) => {
    // The file's own lights are in its own units, and would not survive the scaling.
    if (object instanceof Light) object.layers.disableAll();
    if (!("material" in object)) return;
    items.set(`${items.size + 1}. ${object.name || object.type}`, object);
    object.userData.keepsMaterial = keepsMaterial(object as Mesh);
    // Bounds from the rest pose would cull an animated part.
    Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: false });
    // three's shared depth material would hold on to a texture, and upload it again after it is freed.
    object.customDepthMaterial = new MeshDepthMaterial();
  });
  if (items.size === 0) throw new FileError("it holds nothing to draw");

  const mixer = new AnimationMixer(scene);
  if (animations.length > 0) mixer.clipAction(animations[0]).play();
  const { bounds: box, start } = measure(scene, mixer, animations[0]);
  const bounds = box.getBoundingSphere(new Sphere());
  const fitted = new Group().add(scene);
  fitted.scale.setScalar(radius / (bounds.radius || 1));
  fitted.position.copy(bounds.center).multiply(fitted.scale).negate();

  const root = new Group().add(fitted, keyLight());
  const names = [...items.keys()];
  return {
    name,
    root,
    items,
    staging: { ...home, stone: names, kept: names.length > 1 ? names.slice(0, 1) : [], sources: [[0, 0, 0]] },
    home,
    limits: { target: new Box3().setFromCenterAndSize(new Vector3(), new Vector3().setScalar(radius)) },
    reach: 0.45 * radius,
    background,
    environment,
    animate: animations.length > 0 ? (seconds) => mixer.setTime(start + seconds) : undefined,
    dispose: () => root.traverse(free),
  };
}
