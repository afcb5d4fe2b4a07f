import type { Material, Mesh, Object3D, WebGLRenderer } from "three";

/** What three reads of an entry when it draws a list. */
export interface RenderItem {
  object: Object3D;
  geometry: Mesh["geometry"];
  material: Material;
  group: null;
}

export interface RenderListener {
  /** `depth` is above 0 for a render inside another, such as a mirror's. */
  onRenderStart(scene: Object3D, depth: number): void;
  /** The opaque draws are in their final order, and may be added to. */
  onOpaqueList(scene: Object3D, items: RenderItem[]): void;
}

/** Each render fetches its scene's list from `renderLists`, and then calls its `finish` and perhaps its `sort`. */
export function watchRenderLists(renderer: WebGLRenderer, listener: RenderListener): void {
  const { renderLists } = renderer;
  const { get } = renderLists;
  const watched = new WeakSet<object>();

  renderLists.get = (scene, depth) => {
    const list = get.call(renderLists, scene, depth);
    listener.onRenderStart(scene, depth);
    if (watched.has(list)) return list;
    watched.add(list);

    const { finish, sort } = list;
    const report = (): void => listener.onOpaqueList(scene, list.opaque as unknown as RenderItem[]);
    list.finish = (): void => {
      finish.call(list);
      if (!renderer.sortObjects) report();
    };
    list.sort = (...parameters): void => {
      sort.apply(list, parameters);
      report();
    };
    return list;
  };
}
