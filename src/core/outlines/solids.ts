import {
  Box3,
  type BufferAttribute,
  type Camera,
  type InstancedMesh,
  Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  Sphere,
  Vector3,
} from "three";
import { materialsOf } from "../handles/HandleRegistry.js";
import type { Override } from "../overrides.js";

// Outlines come from a second, depth-only render of the scene's solid meshes, with their own materials.

const isSurface = (object: Object3D): boolean => "isMesh" in object && !("isLineSegments2" in object);

function isSolid(material: Material): boolean {
  const isNeverSolid = /^Shadow(Node)?Material$/.test(material.type) || Reflect.get(material, "wireframe");
  return material.depthWrite && !isNeverSolid && !(material.transparent && material.opacity < 0.5);
}

/** Hides all that is not solid, and turns off colour writes. Returns the meshes that will write depth. */
export function showSolidsOnly(scene: Object3D, override: Override): Mesh[] {
  const meshes: Mesh[] = [];
  const materials = new Set<Material>();
  scene.traverseVisible((object) => {
    const own = materialsOf(object);
    if (isSurface(object)) for (const material of own) materials.add(material);
    else if (own.length > 0) override(object.layers, { mask: 0 });
    if (isSurface(object) && own.some(isSolid)) meshes.push(object as Mesh);
  });

  for (const material of materials) {
    // A stencil mask writes no depth, but decides where solid meshes are drawn.
    const isMask = material.stencilWrite && !material.depthWrite;
    override(material, isSolid(material) || isMask ? { colorWrite: false } : { visible: false });
    if (!(material as MeshPhysicalMaterial).transmission) continue;
    // Glass is drawn as opaque, to skip the transmission pass. The distinct version makes three switch to that shader
    // and back, and the first entry undoes the increments that setting `transmission` makes.
    const { version } = material;
    override<{ version: number }>(material, { version });
    override<{ version: number; transmission?: number }>(material, { transmission: 0, version: ~version });
  }
  return meshes;
}

const boxes = new WeakMap<object, { version: number; box: Box3 }>();
const [box, sphere, eye] = [new Box3(), new Sphere(), new Vector3()];

const movesVertices = (material: Material): boolean =>
  ["isShaderMaterial", "displacementMap", "positionNode", "vertexNode"].some((name) =>
    Reflect.get(material, name),
  ) || `${material.onBeforeCompile}` !== `${Material.prototype.onBeforeCompile}`;

/** Returns a lower bound on the distance from `eye` to a mesh. A box bounds a floor far better than a sphere does. */
function distanceTo(mesh: Mesh): number {
  const { geometry, matrixWorld } = mesh;
  const position = geometry.attributes.position as BufferAttribute | undefined;
  const bounds = "boundingSphere" in mesh ? (mesh as InstancedMesh).boundingSphere : geometry.boundingSphere;
  if (!mesh.frustumCulled || !bounds || !position) return 0;
  const distance = sphere.copy(bounds).applyMatrix4(matrixWorld).distanceToPoint(eye);
  const isRigid =
    !("boundingSphere" in mesh) && !mesh.morphTargetInfluences && !materialsOf(mesh).some(movesVertices);
  if (distance > 0 || !isRigid) return distance;

  let known = boxes.get(position);
  if (!known || known.version !== position.version) {
    known = { version: position.version, box: new Box3().setFromBufferAttribute(position) };
    boxes.set(position, known);
  }
  return box.copy(known.box).applyMatrix4(matrixWorld).distanceToPoint(eye);
}

/**
 * Returns the farthest near plane that is sure to clip none of the meshes. Depth is more precise in proportion, and without
 * that a distant crease is lost in rounding. The margin allows for a wide field of view, and for animation.
 */
export function farthestNearPlane(meshes: readonly Mesh[], camera: Camera): number {
  eye.setFromMatrixPosition(camera.matrixWorld);
  const nearest = meshes.reduce((least, mesh) => Math.min(least, distanceTo(mesh)), Number.POSITIVE_INFINITY);
  return nearest > 0 ? nearest / 4 : 0;
}
