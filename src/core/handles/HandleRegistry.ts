import type { Material, Object3D, Scene } from "three";
import { runningHookOwner } from "../internals/renderHooks.js";
import { emptyRecipe, type Recipe } from "../Recipe.js";
import type { HandleState } from "./HandleState.js";
import { type Layer, maxDepth } from "./layers.js";
import { areHandlesOff } from "./withoutGreyscale.js";

/** The layer of a pass that keeps objects in colour, while it draws its scene. */
export interface PassLayer extends Layer {
  readonly scene: Object3D | undefined;
  keeps(object: Object3D): boolean;
}

type Owner = Record<symbol, HandleState | undefined>;

/** Says which handles govern a draw. It holds nothing strongly, so removed objects can be collected. */
export class HandleRegistry {
  pass: PassLayer | undefined;
  /** A handle lies on its object under this key, where a draw finds it quickest, and a proxy finds it too. */
  private readonly key = Symbol("three-noir handle");
  /** The handle that each parent passes down, as found in the generation that is named. */
  private readonly inherited = new WeakMap<
    Object3D,
    { generation: number; handle: HandleState | undefined }
  >();
  private generation = 0;

  own(owner: Object3D | Material): HandleState | undefined {
    return (owner as object as Owner)[this.key];
  }

  setOwn(owner: Object3D | Material, value: HandleState | undefined): void {
    Object.defineProperty(owner, this.key, { value, writable: true, configurable: true });
  }

  /** Call it for each view. So an object is followed even when it is moved without three's events. */
  invalidate(): void {
    this.generation++;
  }

  /** The nearest handle up the graph. Each parent is looked at once a generation, however deep the graph. */
  nearest(object: Object3D): HandleState | undefined {
    return this.own(object) ?? (object.parent ? this.inheritedFrom(object.parent) : undefined);
  }

  /** A scene draws some meshes that it does not hold: a batch of its objects, or a part of one that draws from its own hook. */
  forSurface(object: Object3D, scene: Object3D): HandleState | undefined {
    if (object.parent || this.own(object)) return this.nearest(object);
    const owner = runningHookOwner() as Object3D | undefined;
    return this.nearest(owner?.isObject3D ? owner : scene);
  }

  /** A background lies outside every region, where the next handle above acts. */
  forBackground(scene: Object3D): HandleState | undefined {
    const handle = this.nearest(scene);
    const outer = handle?.region && !handle.options.regionInvert && (handle.root as Object3D).parent;
    return (outer && this.forBackground(outer)) || handle;
  }

  /** All that may act on a scene's clear colour, in order. */
  backgroundLayers(scene: Object3D): Layer[] {
    const layers = [this.rendersData(scene) ? undefined : this.forBackground(scene), this.passLayerOf(scene)];
    return layers.filter((layer) => layer !== undefined);
  }

  passLayerOf(scene: Object3D): PassLayer | undefined {
    return this.pass?.scene === scene ? this.pass : undefined;
  }

  /** Lists the handles that meet on a material under `nearest`: its own, and outside each region the next above. */
  fillChain(chain: HandleState[], nearest: HandleState | undefined, material: Material): void {
    const own = this.own(material);
    let handle = own ?? nearest;
    while (handle && chain.push(handle) < maxDepth && handle.canOverlap) {
      const { parent } = handle.root as Object3D;
      handle = handle === own ? nearest : parent ? this.nearest(parent) : undefined;
    }
  }

  /** What a material's shader must hold under `nearest`. */
  recipeFor(nearest: HandleState | undefined, material: Material): Recipe {
    const chain: HandleState[] = [];
    this.fillChain(chain, nearest, material);
    return chain.reduce((recipe, handle, index) => recipe.with(handle.recipe.atLayer(index)), emptyRecipe);
  }

  /** The one handle that converts all of a scene, if there is such a one. It visits the whole scene. */
  soleHandleOf(scene: Object3D): HandleState | undefined {
    const handle = this.nearest(scene);
    let isSole = handle !== undefined && !handle.region && !this.passLayerOf(scene);
    if (!isSole) return undefined;
    scene.traverseVisible((object) => {
      isSole &&=
        (object === scene || !this.own(object)) && !materialsOf(object).some((each) => this.own(each));
    });
    return isSole ? handle : undefined;
  }

  /** An override material draws depth, normals or IDs, and so does all else in that render. */
  rendersData(scene: Object3D): boolean {
    return areHandlesOff() || Boolean((scene as Scene).overrideMaterial);
  }

  private inheritedFrom(parent: Object3D): HandleState | undefined {
    const own = this.own(parent);
    if (own) return own;
    let found = this.inherited.get(parent);
    if (!found) {
      found = { generation: -1, handle: undefined };
      this.inherited.set(parent, found);
    }
    if (found.generation !== this.generation) {
      found.handle = parent.parent ? this.inheritedFrom(parent.parent) : undefined;
      found.generation = this.generation;
    }
    return found.handle;
  }
}

export function materialsOf(object: Object3D): Material[] {
  const { material } = object as Object3D & { material?: Material | Material[] };
  return material ? [material].flat().filter(Boolean) : [];
}
