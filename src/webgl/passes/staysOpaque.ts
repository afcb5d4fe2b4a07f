import {
  AdditiveBlending,
  type Material,
  type Mesh,
  NormalBlending,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from "three";
import { materialsOf } from "../../core/materialsOf.js";
import { hasCompileHook } from "../internals/materialHooks.js";

/** Tells whether a material leaves the alpha of an opaque pixel at 1. */
function keepsAlpha(material: Material): boolean {
  if (material.transparent)
    return material.blending === NormalBlending || material.blending === AdditiveBlending;
  // Without blending, the shader's alpha is written. three forces it to 1 in its own shaders, under these conditions.
  const isCustom = "isShaderMaterial" in material || hasCompileHook(material);
  return material.blending === NormalBlending && !material.alphaToCoverage && !isCustom;
}

/** Tells whether every pixel of a scene's frame is sure to have an alpha of 1, given that the frame is cleared. */
export function staysOpaque(renderer: WebGLRenderer, scene: Object3D): boolean {
  const { background, overrideMaterial } = scene as Scene;
  const isCleared = background ? "isColor" in background : renderer.getClearAlpha() === 1;
  let isOpaque = isCleared && !overrideMaterial && renderer.xr.getEnvironmentBlendMode() !== "alpha-blend";
  let last: Material | Material[] | undefined;
  if (!isOpaque) return false;
  scene.traverseVisible((object) => {
    const { material } = object as Partial<Mesh>;
    if (material && material !== last) isOpaque &&= materialsOf(object).every(keepsAlpha);
    last = material;
  });
  return isOpaque;
}
