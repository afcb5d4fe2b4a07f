import type { BufferGeometry, Material, Object3D } from "three";

/** The fields of a render list entry that three reads when it draws. */
export interface RenderItem {
  object: Object3D;
  geometry: BufferGeometry;
  material: Material;
  group: object | null;
}

/** The draws of one render, each list in the order in which three will make them. */
export interface DrawLists {
  opaque: RenderItem[];
  transparent: RenderItem[];
}

/** Replaces the contents of one of three's lists, which it holds by reference. A list may be too long for a spread. */
export function replaceItems(list: RenderItem[], items: readonly RenderItem[]): void {
  list.length = items.length;
  for (let i = 0; i < items.length; i++) list[i] = items[i];
}
