import type { Camera, InstancedMesh, PerspectiveCamera } from "three";
import { Material, type Object3D, Sphere } from "three";
import type { RenderItem } from "../internals/drawLists.js";
import { hasNoHooks, hasRenderHook } from "../internals/renderHooks.js";

// Drawing the background after the opaque meshes shades only the pixels where it shows. That is correct only if those
// meshes leave a depth short of the far plane wherever they leave a colour. Anything not known to do so is drawn after it.

const allowedTypes = /^Mesh(Basic|Lambert|Phong|Standard|Physical|Toon|Matcap|Normal)Material$/;
/** The settings of three's base `Material` that cannot affect depth. All others must have their default values. */
const allowedSettings =
  /^(uuid|name|type|version|userData|blendColor|side|shadowSide|vertexColors|opacity|_alphaTest|toneMapped|dithering|precision)$/;

let requiredSettings: [name: string, value: unknown][] | undefined;

function isPlainMaterial(material: Material): boolean {
  requiredSettings ??= Object.entries(new Material()).filter(([name]) => !allowedSettings.test(name));
  return (
    allowedTypes.test(material.type) &&
    requiredSettings.every(([name, value]) => Reflect.get(material, name) === value) &&
    !hasRenderHook(material)
  );
}

const isPlainMesh = (object: Object3D): boolean => "isMesh" in object && hasNoHooks(object);

/** Returns the draws at the start of a list that the background may follow. `isCustom` detects a user's shader code. */
export function leadingPlainDraws(
  items: readonly RenderItem[],
  isCustom: (material: Material) => boolean,
): RenderItem[] {
  // Draws are sorted by material, so most repeat one that has just been checked.
  const end = items.findIndex(
    ({ object, material }, i) =>
      !isPlainMesh(object) ||
      (material !== items[i - 1]?.material && (!isPlainMaterial(material) || isCustom(material))),
  );
  return items.slice(0, end < 0 ? undefined : end);
}

/** Beyond this many times the near plane's distance, a depth of 24 bits may round to the far plane's. */
const deepest = 1e6;
const sphere = new Sphere();

/** Tells whether the bounds of some draws are clear of the far plane. */
export function areWellInFront(items: readonly RenderItem[], camera: Camera): boolean {
  const { near, far, isPerspectiveCamera } = camera as PerspectiveCamera;
  const limit = Math.min(near + 0.9 * (far - near), isPerspectiveCamera ? deepest * near : far);
  const { elements: toView } = camera.matrixWorldInverse;
  return items.every(({ object, geometry }) => {
    const bounds = (object as InstancedMesh).boundingSphere ?? geometry.boundingSphere;
    if (!bounds) return false;
    const { center, radius } = sphere.copy(bounds).applyMatrix4(object.matrixWorld);
    return (
      radius - (toView[2] * center.x + toView[6] * center.y + toView[10] * center.z + toView[14]) < limit
    );
  });
}
