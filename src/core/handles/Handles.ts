import type { Object3D } from "three";
import { onClone } from "../internals/clones.js";
import { warnOfBatching } from "../internals/troika.js";
import { throwInvalid } from "../messages.js";
import { usedOptions } from "../options/withOptions.js";
import { defineHandle, type HandleClass } from "./Handle.js";
import { HandleRegistry } from "./HandleRegistry.js";
import { type HandleOwner, HandleState } from "./HandleState.js";
import { type GreyscaleHandle, type GreyscaleOptions, handleOptions } from "./options.js";

/** What one kind of renderer does for the objects that a handle covers. */
export interface HandleBackend {
  takesNodes: boolean;
  /** Throws if an object cannot be covered. Nothing has been changed by then. */
  check?(object: Object3D): void;
  /** Called at once, and again when a handle needs more, so that compiling ahead of time includes it. */
  cover(object: Object3D, nearest: HandleState): void;
  uncover(object: Object3D): void;
}

const holds = (ancestor: Object3D, object: Object3D | null): boolean =>
  object !== null && (object.id === ancestor.id || holds(ancestor, object.parent));

/** The copy of `wanted` in a clone of `source`, if that holds it. */
function findCopy(wanted: Object3D, source: Object3D, copy: Object3D | undefined): Object3D | undefined {
  if (wanted.id === source.id) return copy;
  const { parent } = wanted;
  return parent
    ? findCopy(parent, source, copy)?.children[parent.children.findIndex(({ id }) => id === wanted.id)]
    : undefined;
}

/** Makes, clones and disposes of one entry's handles, and keeps the objects below them covered. */
export class Handles implements HandleOwner {
  readonly registry = new HandleRegistry();
  private readonly Handle: HandleClass;

  constructor(private readonly backend: HandleBackend) {
    this.Handle = defineHandle(handleOptions(backend.takesNodes));
  }

  apply(object: Object3D, options?: GreyscaleOptions): GreyscaleHandle {
    if (!object?.isObject3D)
      throwInvalid("the object to grey", object, "an Object3D, such as a Mesh or a Scene");
    return this.registry.own(object)?.options.setValues(options) ?? this.create(object, options).options;
  }

  onShaderChange(handle: HandleState): void {
    if (this.registry.own(handle.root) === handle) this.updateBranch(handle.root as Object3D);
  }

  /** Only a clone that holds both the handle's object and its `regionSpace` has a space of its own. */
  onRegionSpace({ root }: HandleState, space: Object3D): void {
    let ancestor: Object3D | null | undefined = root as Object3D;
    while (ancestor && !holds(ancestor, space)) ancestor = ancestor.parent;
    if (ancestor) onClone(ancestor, this.onCloned);
  }

  onDispose(handle: HandleState): void {
    if (this.registry.own(handle.root) !== handle) return;
    this.registry.setOwn(handle.root, undefined);
    this.updateBranch(handle.root as Object3D);
  }

  private create(root: Object3D, options?: GreyscaleOptions): HandleState {
    const handle = new HandleState(root, this, this.Handle);
    handle.options.setValues(options);
    root.traverse((each) => this.backend.check?.(each));
    this.registry.setOwn(root, handle);
    onClone(root, this.onCloned);
    warnOfBatching(root, () => this.registry.own(root) !== undefined);
    this.updateBranch(root);
    return handle;
  }

  /** Each child has been cloned by its own `clone`, and so has its handle already. */
  private readonly onCloned = (source: Object3D, copy: Object3D): void => {
    const { registry } = this;
    const handle = registry.own(source);
    if (handle && !registry.own(copy)) this.create(copy, usedOptions(handle.options)).inherit(handle);
    copy.traverse((object) => {
      const options = registry.own(object)?.options;
      if (options?.regionSpace)
        options.regionSpace = findCopy(options.regionSpace, source, copy) ?? options.regionSpace;
    });
  };

  /** Brings each object of a branch under the handle that is now nearest to it, or lets go of it. */
  private updateBranch(branch: Object3D): void {
    this.registry.invalidate();
    branch.traverse((object) => {
      const handle = this.registry.nearest(object);
      const method = handle ? "addEventListener" : "removeEventListener";
      object[method]("childadded", this.onChildMoved);
      object[method]("childremoved", this.onChildMoved);
      if (handle) this.backend.cover(object, handle);
      else this.backend.uncover(object);
    });
  }

  private readonly onChildMoved = ({ child }: { child: Object3D }): void => this.updateBranch(child);
}
