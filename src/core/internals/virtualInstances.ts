import type { InstancedMesh, Object3D } from "three";
import type { HandleRegistry } from "../handles/HandleRegistry.js";
import type { HandleState } from "../handles/HandleState.js";
import { InstanceIntensities } from "../handles/InstanceIntensities.js";

// drei's `<Instances>` draws one `InstancedMesh` for many placeholder objects, and lists their refs in
// `userData.instances`. The indices change when a placeholder is removed, so the list is read for each draw.

type Refs = readonly { current?: Object3D | null }[];

const intensitiesByMesh = /* @__PURE__ */ new WeakMap<InstancedMesh, InstanceIntensities>();

function intensitiesOf(mesh: InstancedMesh): InstanceIntensities {
  const known = intensitiesByMesh.get(mesh);
  if (known) return known;
  const intensities = new InstanceIntensities(mesh);
  intensitiesByMesh.set(mesh, intensities);
  return intensities;
}

function listedRefs(mesh: InstancedMesh): Refs | undefined {
  const { instances } = mesh.userData;
  return Array.isArray(instances) && instances[0]?.current?.isObject3D ? instances : undefined;
}

/**
 * Picks the one handle for an instanced draw: the mesh's if its intensity is above 0, or else the first such handle of
 * a placeholder.
 */
export function leadingHandle(
  mesh: InstancedMesh,
  meshHandle: HandleState | undefined,
  registry: HandleRegistry,
): HandleState | undefined {
  if (meshHandle?.intensity) return meshHandle;
  for (const { current } of listedRefs(mesh) ?? []) {
    const handle = current && registry.nearest(current);
    if (handle?.intensity) return handle;
  }
  return meshHandle;
}

/** Returns the per-instance factors that scale the draw's intensity to that of each placeholder's nearest handle. */
export function instanceFactors(
  mesh: InstancedMesh,
  handle: HandleState,
  registry: HandleRegistry,
): InstanceIntensities | undefined {
  const own = handle.instancesOf(mesh);
  const refs = listedRefs(mesh);
  if (!refs || handle.intensity === 0) return own;

  const factors = intensitiesOf(mesh);
  for (let index = 0; index < Math.min(refs.length, mesh.instanceMatrix.count); index++) {
    const { current } = refs[index];
    const nearest = current ? registry.nearest(current) : undefined;
    factors.set(
      index,
      nearest === handle ? (own?.get(index) ?? 1) : (nearest?.intensity ?? 0) / handle.intensity,
    );
  }
  return factors;
}
