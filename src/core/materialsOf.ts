import type { Material, Object3D } from "three";

export function materialsOf(object: Object3D): Material[] {
  const { material } = object as Object3D & { material?: Material | Material[] };
  return material ? [material].flat().filter(Boolean) : [];
}
