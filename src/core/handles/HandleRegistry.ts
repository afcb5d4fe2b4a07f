import type { Material, Mesh, Object3D, Scene } from "three";
import { runningHookOwner } from "../internals/meetRenderers.js";
import { throwInvalid } from "../messages.js";
import { defineHandle, type HandleClass } from "./Handle.js";
import { type HandleOwner, HandleState } from "./HandleState.js";
import { type GreyscaleHandle, type GreyscaleOptions, handleOptions } from "./options.js";
import { areHandlesOff } from "./withoutGreyscale.js";

/** What one kind of renderer does for the objects that a handle covers. */
export interface HandleBackend {
  takesNodes: boolean;
  /** Throws if an object cannot be covered. Nothing has been changed by then. */
  check?(object: Object3D): void;
  /** Called at once, and again when the handle needs more, so that compiling ahead of time includes it. */
  cover(object: Object3D, handle: HandleState): void;
  uncover(object: Object3D): void;
}

export const materialsOf = (object: Object3D): Material[] =>
  [(object as Mesh).material].flat().filter(Boolean);

type Holder = Object3D & Record<symbol, HandleState | undefined>;

/** The scene-graph rules of `applyGreyscale`. It holds nothing strongly, so removed objects can be collected. */
export class HandleRegistry implements HandleOwner {
  /** A handle lies on its object under this key, where a draw finds it quickest, and a proxy finds it too. */
  private readonly key = Symbol("three-noir handle");
  /** The handle that each parent passes down, as found in the generation that is named. */
  private readonly inherited = new WeakMap<
    Object3D,
    { generation: number; handle: HandleState | undefined }
  >();
  private generation = 0;
  private readonly Handle: HandleClass;

  constructor(private readonly backend: HandleBackend) {
    this.Handle = defineHandle(handleOptions(backend.takesNodes));
  }

  apply(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
    if (!object?.isObject3D)
      throwInvalid("the object to grey", object, "an Object3D, such as a Mesh or a Scene");
    const existing = this.own(object);
    if (existing) return existing.options.setValues(options);

    const handle = new HandleState(object, this, this.Handle);
    handle.options.setValues(options);
    this.traverseBranch(object, (each) => this.backend.check?.(each));
    Object.defineProperty(object, this.key, { value: handle, writable: true, configurable: true });
    this.updateBranch(object);
    return handle.options;
  }

  /** Call it for each view. So an object is followed even when it is moved without three's events. */
  invalidate(): void {
    this.generation++;
  }

  /** The nearest handle up the graph. Each parent is looked at once a generation, however deep the graph. */
  nearest(object: Object3D): HandleState | undefined {
    return this.own(object) ?? (object.parent ? this.passedDownBy(object.parent) : undefined);
  }

  /** The handle that governs a scene's background, or none while the scene is drawn as data. */
  forBackground(scene: Object3D): HandleState | undefined {
    return this.drawsData(scene) ? undefined : this.nearest(scene);
  }

  /**
   * The handle that governs one draw. A scene draws some meshes that it does not hold: its background, a batch of
   * its objects, or a part of an object that draws from its own hook.
   */
  forDraw(object: Object3D, scene: Object3D, isBackground: boolean): HandleState | undefined {
    if (this.drawsData(scene)) return undefined;
    if (object.parent || this.own(object)) return this.nearest(object);
    const owner = runningHookOwner() as Object3D | undefined;
    return this.nearest(!isBackground && owner?.isObject3D ? owner : scene);
  }

  onRecipeChange(handle: HandleState): void {
    if (this.own(handle.root) === handle) this.updateBranch(handle.root);
  }

  onDispose(handle: HandleState): void {
    if (this.own(handle.root) !== handle) return;
    (handle.root as Holder)[this.key] = undefined;
    this.updateBranch(handle.root);
  }

  /** An override material draws depth, normals or IDs, and so does all else in that render. */
  drawsData(scene: Object3D): boolean {
    return areHandlesOff() || Boolean((scene as Scene).overrideMaterial);
  }

  own(object: Object3D): HandleState | undefined {
    return (object as Holder)[this.key];
  }

  private passedDownBy(parent: Object3D): HandleState | undefined {
    const own = this.own(parent);
    if (own) return own;
    let found = this.inherited.get(parent);
    if (!found) {
      found = { generation: -1, handle: undefined };
      this.inherited.set(parent, found);
    }
    if (found.generation !== this.generation) {
      found.handle = parent.parent ? this.passedDownBy(parent.parent) : undefined;
      found.generation = this.generation;
    }
    return found.handle;
  }

  /** Visits a branch, down to where other handles begin. */
  private traverseBranch(object: Object3D, visit: (object: Object3D) => void): void {
    visit(object);
    for (const child of object.children) if (!this.own(child)) this.traverseBranch(child, visit);
  }

  /** Brings a branch under the handle that is now nearest to it, or lets go of it. */
  private updateBranch(branch: Object3D): void {
    this.invalidate();
    const handle = this.nearest(branch);
    const method = handle ? "addEventListener" : "removeEventListener";
    this.traverseBranch(branch, (object) => {
      object[method]("childadded", this.onChildMoved);
      object[method]("childremoved", this.onChildMoved);
      if (handle) this.backend.cover(object, handle);
      else this.backend.uncover(object);
    });
  }

  private readonly onChildMoved = ({ child }: { child: Object3D }): void => this.updateBranch(child);
}
