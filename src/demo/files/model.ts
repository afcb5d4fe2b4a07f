import {
  type AnimationClip,
  AnimationMixer,
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  Color,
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
import { fadeDownwards, fillDownwards, paint } from "../paint.js";
import type { Subject, Viewpoint } from "../Subject.js";
import { FileError } from "./FileError.js";
import { frameModel } from "./framing.js";

/** What a loader has read. */
export interface Model {
  scene: Object3D | undefined;
  animations: AnimationClip[];
  /** What the visitor should know about how it was read. */
  notice?: string;
}

/** A model is scaled to this radius, whatever its units, so one camera and one light suit all. */
const radius = 2;
/** From this distance, a sphere of that radius fits in the frame's short side. */
const home: Viewpoint = { camera: [1.6, 1.4, 5.6], target: [0, 0, 0] };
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

const materialsOf = (object: Object3D): Material[] => [(object as Partial<Mesh>).material ?? []].flat();

export function materialsIn(root: Object3D): Set<Material> {
  const materials = new Set<Material>();
  root.traverse((object) => {
    for (const material of materialsOf(object)) materials.add(material);
  });
  return materials;
}

function free(object: Object3D): void {
  const { geometry, skeleton } = object as Partial<SkinnedMesh<BufferGeometry, Material>>;
  if (object instanceof InstancedMesh || object instanceof Light) object.dispose();
  for (const each of [geometry, ...materialsOf(object), skeleton, object.customDepthMaterial])
    each?.dispose();
  for (const value of materialsOf(object).flatMap(Object.values)) {
    if (!(value instanceof Texture)) continue;
    value.dispose();
    if (value.image instanceof ImageBitmap) value.image.close();
  }
}

/** Groups the materials by their names, which in a glTF file begin with their numbers. */
function byName(materials: Iterable<Material>): Map<string, Material[]> {
  const named = new Map<string, Material[]>();
  const inOrder = [...materials].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  for (const material of inOrder) {
    const name = material.name || "default material";
    named.set(name, [...(named.get(name) ?? []), material]);
  }
  return named;
}

/** Frames, lights and animates a loaded model. */
export function stageModel(name: string, { scene, animations, notice }: Model): Subject {
  const items = new Map<string, Object3D>();
  scene?.traverse((object) => {
    // The file's own lights are in its own units, and would not survive the scaling.
    if (object instanceof Light) object.layers.disableAll();
    if (!("material" in object)) return;
    const { geometry, material } = object as Mesh<BufferGeometry, MeshPhysicalMaterial>;
    const positions = geometry.attributes.position as BufferAttribute | undefined;
    if (positions?.count) items.set(`${items.size + 1}. ${object.name || object.type}`, object);
    // `GreyscaleMaterial` lets no light through, so it would turn a pane black.
    object.userData.keepsMaterial = material.transmission > 0;
    // three would compute these bounds itself, and log an error for a NaN vertex.
    const box = positions ? new Box3().setFromBufferAttribute(positions) : new Box3();
    geometry.boundingSphere ??= box.getBoundingSphere(new Sphere());
    // Bounds from the rest pose would cull an animated part.
    Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: false });
    // three's shared depth material would hold on to a texture, and upload it again after it is freed.
    object.customDepthMaterial = new MeshDepthMaterial();
  });
  if (!scene || items.size === 0) throw new FileError("it holds nothing to draw");
  const materials = materialsIn(scene) as Set<MeshPhysicalMaterial>;

  const mixer = new AnimationMixer(scene);
  if (animations.length > 0) mixer.clipAction(animations[0]).play();
  const { fitted, animate } = frameModel(scene, mixer, animations[0]?.duration ?? 0, radius);
  // This distance is in world units, so it does not follow the model's scale by itself.
  for (const material of materials) if (material.transmission) material.attenuationDistance *= fitted.scale.x;

  const root = new Group().add(fitted, keyLight());
  const names = [...items.keys()];
  return {
    name,
    root,
    items,
    materials: byName(materials),
    staging: {
      ...home,
      greyMaterial: "",
      stone: names,
      kept: names.length > 1 ? names.slice(0, 1) : [],
      solid: [],
      sources: [[0, 0, 0]],
    },
    home,
    limits: { target: new Box3().setFromCenterAndSize(new Vector3(), new Vector3().setScalar(radius)) },
    reach: 0.45 * radius,
    background,
    paper: new Color("white"),
    environment,
    notice,
    animate: animations.length > 0 ? animate : undefined,
    dispose: () => root.traverse(free),
  };
}
