import type { Material, Object3D, Scene } from "three";
import { setHidden } from "../hiddenProperty.js";
import { runningHookOwner } from "../internals/renderHooks.js";
import { materialsOf } from "../materialsOf.js";
import { type Grade, maxDepth } from "./grades.js";
import type { HandleState } from "./HandleState.js";
import { emptyMaterialRecipe, type MaterialRecipe } from "./MaterialRecipe.js";
import { areHandlesOff } from "./withoutGreyscale.js";

/** The grade that a pass with `keepObjects` adds to materials while it renders its scene. */
export interface PassGrade extends Grade {
  readonly scene: Object3D | undefined;
  keeps(object: Object3D): boolean;
}

type Owner = Record<symbol, HandleState | undefined>;

/**
 * Finds the handles that act on a draw. It has no strong references to objects, so removed objects can be garbage
 * collected.
 */
export class HandleRegistry {
  pass: PassGrade | undefined;
  /** Whether any handle has ever had an opacity. Until then, no render needs to look for ghosts. */
  hasGhosts = false;
  /**
   * Each handle is stored on its object under this key. A property is faster than a map, and is visible through a
   * proxy.
   */
  private readonly key = Symbol("three-noir handle");
  /** Caches the handle that each parent passes to its children. An entry is valid for one generation. */
  private readonly inherited = new WeakMap<
    Object3D,
    { generation: number; handle: HandleState | undefined }
  >();
  private generation = 0;

  own(owner: Object3D | Material): HandleState | undefined {
    return (owner as object as Owner)[this.key];
  }

  setOwn(owner: Object3D | Material, value: HandleState | undefined): void {
    setHidden(owner, this.key, value);
  }

  /** Clears the cache. Call it for each render, so that objects moved without three's events are still followed. */
  invalidate(): void {
    this.generation++;
  }

  /** Returns the handle of the object or of its nearest ancestor. Each ancestor is visited once per generation. */
  nearest(object: Object3D): HandleState | undefined {
    return this.own(object) ?? (object.parent ? this.inheritedFrom(object.parent) : undefined);
  }

  /**
   * Returns the nearest handle for a mesh. A mesh without a parent is a batch, or is drawn from another object's hook,
   * so it takes the handle of the scene or of that object.
   */
  forSurface(object: Object3D, scene: Object3D): HandleState | undefined {
    if (object.parent || this.own(object)) return this.nearest(object);
    const owner = runningHookOwner() as Object3D | undefined;
    return this.nearest(owner?.isObject3D ? owner : scene);
  }

  /** Returns the next handle above an object's handle. */
  outerOf({ root }: HandleState): HandleState | undefined {
    const { parent } = root as Object3D;
    return parent ? this.nearest(parent) : undefined;
  }

  /**
   * Returns the handle for a scene's background. The background is outside every region, where an ancestor's handle
   * acts.
   */
  forBackground(scene: Object3D): HandleState | undefined {
    const handle = this.nearest(scene);
    const outer = handle?.region && !handle.options.regionInvert && (handle.root as Object3D).parent;
    return (outer && this.forBackground(outer)) || handle;
  }

  /** Returns the grades that may act on a scene's clear colour, in order. */
  backgroundGrades(scene: Object3D): Grade[] {
    const grades = [this.rendersData(scene) ? undefined : this.forBackground(scene), this.passGradeOf(scene)];
    return grades.filter((grade) => grade !== undefined);
  }

  passGradeOf(scene: Object3D): PassGrade | undefined {
    return this.pass?.scene === scene ? this.pass : undefined;
  }

  /**
   * Appends the handles that overlap on a material: its own, then `nearest`, then the next ancestor's outside each
   * region.
   */
  fillChain(chain: HandleState[], nearest: HandleState | undefined, material: Material): void {
    const own = this.own(material);
    let handle = own ?? nearest;
    while (handle && chain.push(handle) < maxDepth && handle.canOverlap) {
      handle = handle === own ? nearest : this.outerOf(handle);
    }
  }

  /** Returns the recipe that a material's shader needs when its object's nearest handle is `nearest`. */
  recipeFor(nearest: HandleState | undefined, material: Material): MaterialRecipe {
    const chain: HandleState[] = [];
    this.fillChain(chain, nearest, material);
    return chain.reduce(
      (recipe, handle, index) => recipe.withGrade(index, handle.recipe),
      emptyMaterialRecipe,
    );
  }

  /** Returns the handle that converts a whole scene by itself, if there is one. This traverses the scene. */
  soleHandleOf(scene: Object3D): HandleState | undefined {
    const handle = this.nearest(scene);
    let isSole = handle !== undefined && !handle.region && !this.passGradeOf(scene);
    if (!isSole) return undefined;
    scene.traverseVisible((object) => {
      isSole &&=
        (object === scene || !this.own(object)) && !materialsOf(object).some((each) => this.own(each));
    });
    return isSole ? handle : undefined;
  }

  /** Tells whether handles must leave a render alone. An override material draws depth, normals or IDs, not colour. */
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
