import type { Material, Mesh, MeshBasicMaterial, Object3D } from "three";

/** Tells whether an object draws triangles that stand for a surface. A wide line is a mesh too, but is not one. */
export const isSurface = (object: Object3D): boolean =>
  (object as Mesh).isMesh === true && (object as { isLineSegments2?: boolean }).isLineSegments2 !== true;

/** Tells whether a material's surface hides what is behind it, at least where it is opaque. */
export function canBeSolid(material: Material): boolean {
  const { wireframe, depthWrite, depthTest } = material as MeshBasicMaterial;
  return (
    depthWrite &&
    depthTest &&
    !wireframe &&
    !("isShadowMaterial" in material || "isShadowNodeMaterial" in material)
  );
}

export function isGlass(material: Material): boolean {
  const { transmission, transmissionNode } = material as {
    transmission?: number;
    transmissionNode?: unknown;
  };
  return Boolean(transmission || transmissionNode);
}
