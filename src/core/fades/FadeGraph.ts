import type { Material, Mesh, Object3D, Scene } from "three";
import { refuse } from "../messages.js";
import { assignOptions } from "../options/withOptions.js";
import { Fade, fadeOptions, type GreyscaleOptions } from "./Fade.js";
import { afterRender, beforeRender, type RenderListener } from "./renderHooks.js";

/** What one kind of renderer does for the objects that a handle covers. */
export interface FadeBackend {
  /** Called as soon as a material is covered, so that compiling ahead of time includes the grey. */
  prepare(material: Material): void;
  /** Called before a covered scene or object is drawn. It is how the library meets the renderer. */
  beforeRender: RenderListener;
  afterScene?: RenderListener;
}

/** The scene-graph rules of `applyGreyscale`. It holds nothing strongly, so removed objects can be collected. */
export class FadeGraph {
  readonly #fades = new WeakMap<Object3D, Fade>();
  readonly #backend: FadeBackend;

  constructor(backend: FadeBackend) {
    this.#backend = backend;
  }

  apply(object: Object3D, options?: GreyscaleOptions): Fade {
    if (!object?.isObject3D) refuse("the object to grey", object, "an Object3D, such as a Mesh or a Scene");
    const existing = this.#fades.get(object);
    const fade = existing ?? new Fade(object, (disposed) => this.#remove(object, disposed));
    assignOptions(fade, fadeOptions, options);
    if (!existing) {
      this.#fades.set(object, fade);
      object.traverse(this.#watch);
    }
    return fade;
  }

  /** The nearest handle up the graph. Looked up at each draw, so that objects may move freely. */
  nearest(object: Object3D): Fade | undefined {
    for (let node: Object3D | null = object; node; node = node.parent) {
      const fade = this.#fades.get(node);
      if (fade) return fade;
    }
    return undefined;
  }

  /** The handle that governs one draw. A parentless mesh in a scene's draws is that scene's background. */
  forDraw(object: Object3D, scene: Object3D): Fade | undefined {
    return this.nearest(object) ?? (object.parent ? undefined : this.nearest(scene));
  }

  #remove(object: Object3D, fade: Fade): void {
    if (this.#fades.get(object) !== fade) return;
    this.#fades.delete(object);
    if (!this.nearest(object)) this.#release(object);
  }

  readonly #onChildAdded = ({ child }: { child: Object3D }): void => child.traverse(this.#watch);
  readonly #onChildRemoved = ({ child }: { child: Object3D }): void => this.#release(child);

  readonly #watch = (object: Object3D): void => {
    const backend = this.#backend;
    object.addEventListener("childadded", this.#onChildAdded);
    object.addEventListener("childremoved", this.#onChildRemoved);

    const { material, isScene } = object as Partial<Mesh> & Partial<Scene>;
    if (isScene || "material" in object) beforeRender.listen(object, backend.beforeRender);
    if (isScene && backend.afterScene) afterRender.listen(object, backend.afterScene);
    for (const each of [material].flat()) if (each) backend.prepare(each);
  };

  /** Lets go of a branch, down to where other handles begin. */
  #release(object: Object3D): void {
    if (this.#fades.has(object)) return;
    const backend = this.#backend;
    object.removeEventListener("childadded", this.#onChildAdded);
    object.removeEventListener("childremoved", this.#onChildRemoved);
    beforeRender.stopListening(object, backend.beforeRender);
    if (backend.afterScene) afterRender.stopListening(object, backend.afterScene);
    for (const child of object.children) this.#release(child);
  }
}
