import type { BatchedMesh, InstancedMesh, Material, Object3D, Texture } from "three";
import { instanceFactors, leadingHandle } from "../internals/virtualInstances.js";
import { emptyRecipe } from "../Recipe.js";
import { everywhere, type PackedRegion } from "../regions/PackedRegion.js";
import { formulaSteps } from "../steps/formula.js";
import type { Step } from "../steps/Step.js";
import { neutralLevelOf } from "./blending.js";
import type { HandleRegistry } from "./HandleRegistry.js";
import type { HandleState } from "./HandleState.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";
import { type Layer, passLayer } from "./layers.js";
import { followsSurface, packSurfaceUniforms, surfaceLayout } from "./surfaceSpace.js";
import type { ViewState } from "./ViewState.js";

export const hasInstances = (object: Object3D): boolean =>
  (object as InstancedMesh).isInstancedMesh === true || (object as BatchedMesh).isBatchedMesh === true;

/** What one layer of a shader reads. With no source, each of its values changes nothing. */
export class LayerState {
  /** x: the intensity. y: 1 if the intensities per instance are this layer's. z: its tone mapping. */
  readonly uniforms = new Float32Array(4);
  source: Layer | undefined;
  region: PackedRegion = everywhere;
}

/** All that a material's shader reads for one draw, on either renderer. It may hold more layers and steps than the draw uses. */
export class DrawState {
  /**
   * x: 1 if what a mirror or glass shows has been converted. y: how many instances have an intensity of their own.
   * z: what white is, which is 0 for added light, whose black must stay black. w: 1 if the colour is premultiplied.
   */
  readonly uniforms = new Float32Array(4);
  /** Filled in only if the recipe needs them. */
  readonly surfaceUniforms = surfaceLayout.pack({});
  readonly layers = Array.from({ length: passLayer + 1 }, () => new LayerState());
  /** What the shader must hold. It is empty if no handle covers the draw. */
  recipe = emptyRecipe;
  view: ViewState | undefined;
  instances: InstanceIntensities | undefined;
  /** A layer that multiplies the frame must keep its white, and so gets the formula alone. */
  private multiplies = false;
  private readonly chain: HandleState[] = [];

  set(
    registry: HandleRegistry,
    view: ViewState,
    scene: Object3D,
    object: Object3D,
    material: Material,
    isBackground: boolean,
  ): void {
    this.clear();
    this.view = view;
    if (!registry.rendersData(scene)) this.addHandles(registry, view, scene, object, material, isBackground);
    const pass = registry.passLayerOf(scene);
    if (pass) this.add(passLayer, pass, view, pass.keeps(object) ? 0 : pass.intensity, undefined);

    if (followsSurface(this.recipe)) packSurfaceUniforms(object, isBackground, this.surfaceUniforms);
    const { uniforms } = this;
    const neutralLevel = neutralLevelOf(material);
    uniforms[0] = view.showsConverted ? 1 : 0;
    uniforms[1] = this.instances ? this.instances.values.length : 0;
    uniforms[2] = neutralLevel === "black" ? 0 : 1;
    uniforms[3] = material.premultipliedAlpha ? 1 : 0;
    this.multiplies = neutralLevel === "white";
  }

  /** For a draw that has no handle. It also lets go of the last one's objects. */
  clear(): void {
    for (const layer of this.layers) {
      if (!layer.source) continue;
      layer.uniforms.fill(0);
      layer.source = undefined;
      layer.region = everywhere;
    }
    this.recipe = emptyRecipe;

    this.view = this.instances = undefined;
    this.chain.length = 0;
  }

  /** The id of the handle that converts all of this draw by itself, or 0. */
  get soleHandleId(): number {
    const { source } = this.layers[0];
    return source && !source.region ? source.id : 0;
  }

  uniformsOf(index: number, step: Step): Float32Array {
    const { source } = this.layers[index];
    const isSkipped = this.multiplies && !formulaSteps.includes(step);
    return source && !isSkipped ? source.look.uniformsOf(step) : step.layout.defaults;
  }

  textureOf(index: number, step: Step): Texture | null {
    return (this.layers[index].source?.look.uses(step) && this.view?.textures.of(step)) || null;
  }

  private addHandles(
    registry: HandleRegistry,
    view: ViewState,
    scene: Object3D,
    object: Object3D,
    material: Material,
    isBackground: boolean,
  ): void {
    let nearest = isBackground ? registry.forBackground(scene) : registry.forSurface(object, scene);
    if (hasInstances(object)) {
      nearest = leadingHandle(object as InstancedMesh, nearest, registry);
      this.instances = nearest && instanceFactors(object as InstancedMesh, nearest, registry);
    }
    const { chain } = this;
    registry.fillChain(chain, nearest, material);
    for (let index = 0; index < (isBackground ? Math.min(1, chain.length) : chain.length); index++) {
      const handle = chain[index];
      const intensity = isBackground ? handle.backgroundIntensity : handle.intensity;
      this.add(
        index,
        handle,
        view,
        handle.id === view.deferredId ? 0 : intensity,
        isBackground ? undefined : handle.region,
      );
      this.layers[index].uniforms[1] = handle === nearest && this.instances ? 1 : 0;
    }
  }

  private add(
    index: number,
    source: Layer,
    view: ViewState,
    intensity: number,
    region: PackedRegion | undefined,
  ): void {
    const layer = this.layers[index];
    source.update(view);
    layer.source = source;
    layer.uniforms[0] = intensity;
    layer.uniforms[2] = source.toneMapping ?? 0;
    layer.region = region ?? everywhere;
    this.recipe = this.recipe.with(source.recipe.atLayer(index));
  }
}
