import { Box3, type Camera, type InstancedMesh, Matrix4, Sphere } from "three";
import type { HandleRegistry } from "../handles/HandleRegistry.js";
import type { HandleState } from "../handles/HandleState.js";
import type { RenderItem } from "../internals/drawLists.js";

/** The opaque meshes of one handle's ghost, in one render. */
export interface Ghost {
  handle: HandleState;
  /** The next handle above, which for a material's handle is that of its first mesh. */
  outer: HandleState | undefined;
  items: RenderItem[];
}

/**
 * Sorts ghosts into the order in which they are drawn. A later ghost is hidden wherever an earlier one is nearer, so the
 * more opaque come first. A descendant's always precedes its ancestor's, or a part would jump as it fades.
 */
export function sortGhosts(ghosts: Ghost[], registry: HandleRegistry): Ghost[] {
  const fades = new Map(ghosts.map(({ handle }) => [handle, handle.fade]));
  const depths = new Map<HandleState, number>();
  for (const { handle, outer } of ghosts) {
    let depth = 0;
    for (let above = outer; above; above = registry.outerOf(above), depth++) {
      fades.set(above, Math.max(fades.get(above) ?? 0, handle.fade));
    }
    depths.set(handle, depth);
  }
  const rank = (of: Map<HandleState, number>, a: Ghost, b: Ghost): number =>
    (of.get(a.handle) ?? 0) - (of.get(b.handle) ?? 0);
  return ghosts.sort((a, b) => rank(fades, a, b) || rank(depths, b, a) || a.handle.id - b.handle.id);
}

const toView = new Matrix4();
const box = new Box3();
const sphere = new Sphere();

function sphereOf({ object, geometry }: RenderItem, { matrixWorldInverse }: Camera): Sphere {
  const bounds = (object as InstancedMesh).boundingSphere ?? geometry.boundingSphere;
  toView.multiplyMatrices(matrixWorldInverse, object.matrixWorld);
  return (bounds ? sphere.copy(bounds) : sphere.set(sphere.center.setScalar(0), 0)).applyMatrix4(toView);
}

/** Returns the view z of the nearest point of a mesh's bounds. A box bounds a wall far better than a sphere does. */
function nearestZOf(item: RenderItem, camera: Camera): number {
  const { center, radius } = sphereOf(item, camera);
  const { object, geometry } = item;
  // The geometry's box knows nothing of instances or bones, and its vertices may have been freed after their upload.
  if ("boundingSphere" in object || !(geometry.boundingBox || geometry.attributes.position?.array))
    return center.z + radius;
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return box.copy(geometry.boundingBox as Box3).applyMatrix4(toView).max.z;
}

/**
 * Returns the index in a sorted list of transparent draws at which the ghosts are drawn. Ghosts write depth, so whatever may
 * lie behind or inside them must come first, or it would not show through.
 */
export function indexOfGhosts(
  transparent: readonly RenderItem[],
  ghosts: readonly Ghost[],
  camera: Camera,
): number {
  if (transparent.length === 0) return 0;
  let nearestZ = Number.NEGATIVE_INFINITY;
  for (const { items } of ghosts)
    for (const item of items) nearestZ = Math.max(nearestZ, nearestZOf(item, camera));
  return (
    transparent.findLastIndex(
      (item) => item.material.depthTest && sphereOf(item, camera).center.z <= nearestZ,
    ) + 1
  );
}
