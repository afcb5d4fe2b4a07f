import type { BufferGeometry, Material, Object3D } from "three";

/** The fields of a render list entry that three reads when it draws. */
export interface RenderItem {
  object: Object3D;
  geometry: BufferGeometry;
  material: Material;
  group: object | null;
  /** Only on `WebGPURenderer`. */
  clippingContext?: unknown;
}

/** The draws of one render, each list in the order in which three will make them. */
export interface DrawLists {
  opaque: RenderItem[];
  /** Only `WebGLRenderer` has this list. It draws the opaque list once more if there is any transmissive item. */
  transmissive?: RenderItem[];
  transparent: RenderItem[];
  /** Only `WebGPURenderer` has this list: the transmissive items of `transparent` whose back faces are drawn first. */
  transparentDoublePass?: RenderItem[];
}

/** Replaces the contents of one of three's lists, which it holds by reference. A list may be too long for a spread. */
export function replaceItems(list: RenderItem[], items: readonly RenderItem[]): void {
  list.length = items.length;
  for (let i = 0; i < items.length; i++) list[i] = items[i];
}

/** Returns an item that makes the same draw with another material. three reuses its own items, so they are never edited. */
export function withMaterial(
  { object, geometry, group, clippingContext }: RenderItem,
  material: Material,
): RenderItem {
  return { object, geometry, material, group, clippingContext };
}
