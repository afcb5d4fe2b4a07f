import type { Material, Object3D } from "three";
import { onClone, warnIfBatched } from "../internals/methodHooks.js";
import type { RendererAdapter } from "../internals/renderHooks.js";
import { addAdapter, onEveryRenderer } from "../internals/renderHooks.js";
import { materialsOf } from "../materialsOf.js";
import { throwInvalid } from "../messages.js";
import {
  defineHandle,
  type GreyscaleHandle,
  type GreyscaleOptions,
  type HandleClass,
  type HandleRoot,
  handleOptions,
} from "./Handle.js";
import { HandleRegistry } from "./HandleRegistry.js";
import { type HandleOwner, HandleState } from "./HandleState.js";

/** The work that one kind of renderer does for the objects that a handle covers. */
export interface RendererSupport {
  adapter: RendererAdapter;
  takesNodes: boolean;
  /** Throws if a material cannot be greyed. It is called before anything is changed. */
  check?(material: Material): void;
  /**
   * Prepares an object for its handle. It is called again whenever the recipe grows, so that `compileAsync` includes
   * every part.
   */
  cover(object: Object3D, nearest: HandleState): void;
  /** Called when a pass with `keepObjects` needs more of a scene's shaders. */
  coverScene?(scene: Object3D): void;
  uncover(object: Object3D): void;
  /** Prepares a material that has a handle of its own. */
  coverMaterial(material: Material): void;
}

const isObject = (target: HandleRoot): target is Object3D => "isObject3D" in target;

/** For each clone of a `regionSpace`, the id of its source. Its place in the tree would not do, since an `LOD` reorders its children. */
const sourceIds = new WeakMap<object, number>();
const recordSource = (source: Object3D, copy: Object3D): void => void sourceIds.set(copy, source.id);

/** Returns the copy of `wanted` within a cloned tree, if there is one. */
function findCopy(wanted: Object3D, tree: Object3D): Object3D | undefined {
  let found: Object3D | undefined;
  tree.traverse((object) => {
    if (sourceIds.get(object) === wanted.id) found = object;
  });
  return found;
}

/** Creates, clones and disposes of the handles of one entry point, and tracks the objects that they cover. */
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

  /**
   * Listens for clones of every ancestor of a handle's object, now and later. Such a clone may contain the `regionSpace`
   * too, and its handle must then use the copy.
   */
  onRegionSpace({ root, options }: HandleState): void {
    if (options.regionSpace) onClone(options.regionSpace, recordSource);
    for (let object = isObject(root) ? root : null; object; object = object.parent) {
      onClone<HandleRoot>(object, this.onCloned);
      object.addEventListener("added", this.onAncestorAdded);
    }
  }

  private readonly onAncestorAdded = ({ target }: { target: Object3D }): void =>
    target.traverse((object) => {
      const handle = this.registry.own(object);
      if (handle?.options.regionSpace) this.onRegionSpace(handle);
    });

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

  /** Ghosts are arranged before a render's first draw, so the renderer must be known by then, even in the first frame. */
  private expectGhosts(root: HandleRoot): void {
    const { adapter } = this.support;
    this.registry.hasGhosts = true;
    onEveryRenderer(adapter.attach);
    // A scene's own `onBeforeRender` hides the one that it would inherit.
    if (isObject(root))
      root.traverseAncestors((ancestor) => "isScene" in ancestor && addAdapter(ancestor, adapter));
  }

  private update(root: HandleRoot): void {
    if (this.registry.own(root)?.recipe.has("opacity")) this.expectGhosts(root);
    if (isObject(root)) this.updateBranch(root);
    else this.support.coverMaterial(root);
  }

  /** Gives a clone its own handle. Its children already have theirs, from their own `clone` calls. */
  private readonly onCloned = (source: HandleRoot, copy: HandleRoot): void => {
    const { registry } = this;
    const handle = registry.own(source);
    if (handle && !registry.own(copy)) this.create(copy).inherit(handle);
    if (!isObject(source) || !isObject(copy)) return;
    recordSource(source, copy);
    copy.traverse((object) => {
      const options = registry.own(object)?.options;
      if (options?.regionSpace)
        options.regionSpace = findCopy(options.regionSpace, copy) ?? options.regionSpace;
    });
  };

  /** Prepares each object of a subtree for its nearest handle, or releases it if there is none. */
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
