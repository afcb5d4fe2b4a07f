import type { Color, Object3D, Scene } from "three";

/** Tells whether a plain render would leave the colour buffer uncleared. A pass then blends its scene over what is there. */
export function drawsOver(
  renderer: { autoClear: boolean; autoClearColor: boolean },
  scene: Object3D,
): boolean {
  const hasColorBackground = ((scene as Scene).background as Color | null)?.isColor === true;
  return !(renderer.autoClearColor && (renderer.autoClear || hasColorBackground));
}
