import type { Material, Object3D } from "three";
import { onClone, warnIfBatched } from "../internals/methodHooks.js";
import type { RendererAdapter } from "../internals/renderHooks.js";
import { throwInvalid } from "../messages.js";
import { usedOptions } from "../options/withOptions.js";
import {
  defineHandle,
  type GreyscaleHandle,
  type GreyscaleOptions,
  type HandleClass,
  type HandleRoot,
  handleOptions,
} from "./Handle.js";
import { HandleRegistry, materialsOf } from "./HandleRegistry.js";
import { type HandleOwner, HandleState } from "./HandleState.js";

/** What one kind of renderer does for the objects that a handle covers. */
export interface RendererSupport {
  adapter: RendererAdapter;
  takesNodes: boolean;
  /** Throws if a material cannot be covered. Nothing has been changed by then. */
  check?(material: Material): void;
  /** Called at once, and again when a handle needs more, so that compiling ahead of time includes it. */
  cover(object: Object3D, nearest: HandleState): void;
  uncover(object: Object3D): void;
  /** As `cover`, for a material that has a handle of its own. */
  coverMaterial(material: Material): void;
}

const isObject = (target: HandleRoot): target is Object3D => "isObject3D" in target;

const contains = (ancestor: Object3D, object: Object3D | null): boolean =>
  object !== null && (object.id === ancestor.id || contains(ancestor, object.parent));

/** The copy of `wanted` in a clone of `source`, if that holds it. */
function findCopy(wanted: Object3D, source: Object3D, copy: Object3D | undefined): Object3D | undefined {
  if (wanted.id === source.id) return copy;
  const { parent } = wanted;
  return parent
    ? findCopy(parent, source, copy)?.children[parent.children.findIndex(({ id }) => id === wanted.id)]
    : undefined;
}

/** Makes, clones and disposes of one entry's handles, and keeps the objects below them covered. */
export class HandleManager implements HandleOwner {
  readonly registry = new HandleRegistry();
  private readonly Handle: HandleClass;

  constructor(readonly support: RendererSupport) {
    this.Handle = defineHandle(handleOptions(support.takesNodes));
  }

  apply(target: HandleRoot, options?: GreyscaleOptions): GreyscaleHandle {
    if (!(target as Object3D)?.isObject3D && !(target as Material)?.isMaterial)
      throwInvalid("the object to grey", target, "an Object3D, such as a Mesh or a Scene, or a Material");
    return this.registry.own(target)?.options.setValues(options) ?? this.create(target, options).options;
  }

  onShaderChange(handle: HandleState): void {
    if (this.registry.own(handle.root) === handle) this.update(handle.root);
  }

  /** Only a clone that holds both the handle's object and its `regionSpace` has a space of its own. */
  onRegionSpace({ root }: HandleState, space: Object3D): void {
    let ancestor = isObject(root) ? root : null;
    while (ancestor && !contains(ancestor, space)) ancestor = ancestor.parent;
    if (ancestor) onClone<HandleRoot>(ancestor, this.onCloned);
  }

  onDispose(handle: HandleState): void {
    if (this.registry.own(handle.root) !== handle) return;
    this.registry.setOwn(handle.root, undefined);
    if (isObject(handle.root)) this.updateBranch(handle.root);
  }

  private create(root: HandleRoot, options?: GreyscaleOptions): HandleState {
    const handle = new HandleState(root, this, this.Handle);
    handle.options.setValues(options);
    const { check } = this.support;
    if (check && isObject(root)) root.traverse((each) => materialsOf(each).forEach(check));
    else check?.(root as Material);
    this.registry.setOwn(root, handle);
    onClone(root, this.onCloned);
    if (isObject(root)) warnIfBatched(root, () => this.registry.own(root) !== undefined);
    this.update(root);
    return handle;
  }

  private update(root: HandleRoot): void {
    if (isObject(root)) this.updateBranch(root);
    else this.support.coverMaterial(root);
  }

  /** Each child has been cloned by its own `clone`, and so has its handle already. */
  private readonly onCloned = (source: HandleRoot, copy: HandleRoot): void => {
    const { registry } = this;
    const handle = registry.own(source);
    if (handle && !registry.own(copy)) this.create(copy, usedOptions(handle.options)).inherit(handle);
    if (!isObject(source) || !isObject(copy)) return;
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
      if (handle) this.support.cover(object, handle);
      else this.support.uncover(object);
    });
  }

  private readonly onChildMoved = ({ child }: { child: Object3D }): void => this.updateBranch(child);
}
