import {
  type Camera,
  type InstancedMesh,
  LessEqualDepth,
  NormalBlending,
  type PerspectiveCamera,
  type ShaderMaterial,
  Sphere,
} from "three";
import { hasRenderHook } from "../../core/internals/renderHooks.js";
import { hasCompileHook } from "../internals/materialHooks.js";
import type { RenderItem } from "../internals/watchRenderer.js";

// A solid draw is known to leave a depth, short of the far plane, wherever it leaves a colour. What lies behind such draws
// alone may be drawn after them, and then costs only the pixels that show.

/** It runs none of the user's code, which might clear the depth or draw at the far plane. */
export function alwaysWritesDepth({ object, material }: RenderItem): boolean {
  const { depthTest, depthWrite, depthFunc, colorWrite, blending } = material;
  return (
    depthTest &&
    depthWrite &&
    colorWrite &&
    depthFunc === LessEqualDepth &&
    blending === NormalBlending &&
    !(material as ShaderMaterial).isShaderMaterial &&
    !("isNodeMaterial" in material) &&
    !hasCompileHook(material) &&
    !hasRenderHook(material) &&
    !hasRenderHook(object) &&
    !Object.hasOwn(object, "onAfterRender")
  );
}

/** Beyond this many times the near plane's distance, a depth of 24 bits may round to the far plane's. */
const deepest = 1e6;
const sphere = new Sphere();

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
