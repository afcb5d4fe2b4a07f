import type { Material, Texture } from "three";
import { everywhere, type PackedRegion } from "../regions/PackedRegion.js";
import { formulaSteps } from "../steps/formula.js";
import type { Step } from "../steps/Step.js";
import { neutralLevelOf } from "./blending.js";
import type { HandleState } from "./HandleState.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";
import type { View } from "./View.js";

/**
 * All that a material's shader reads for one draw, on either renderer. A shader may hold more than this draw's
 * handle uses, since materials are shared. So each part has a value that changes nothing.
 */
export class DrawState {
  /**
   * x: the handle's intensity. y: how many instances have an intensity of their own. z: what white is, which is 0
   * for added light, whose black must stay black. w: 1 if the material puts out premultiplied colour.
   */
  readonly uniforms = new Float32Array(4);
  view: View | undefined;
  region: PackedRegion = everywhere;
  instances: Texture | null = null;
  private handle: HandleState | undefined;
  /** A layer that multiplies the frame must keep its white, and so gets the formula alone. */
  private multiplies = false;

  /** The handle must be up to date for the view. */
  set(
    handle: HandleState,
    view: View,
    material: Material,
    isBackground: boolean,
    instances?: InstanceIntensities,
  ): void {
    const { uniforms } = this;
    const neutralLevel = neutralLevelOf(material);
    uniforms[0] = isBackground ? handle.backgroundIntensity : handle.intensity;
    uniforms[1] = instances ? instances.values.length : 0;
    uniforms[2] = neutralLevel === "black" ? 0 : 1;
    uniforms[3] = material.premultipliedAlpha ? 1 : 0;
    this.view = view;
    this.handle = handle;
    this.multiplies = neutralLevel === "white";
    this.region = (!isBackground && handle.region) || everywhere;
    this.instances = instances?.texture ?? null;
  }

  /** For a draw that has no handle. It also lets go of the last one's objects. */
  clear(): void {
    this.uniforms.fill(0);
    this.view = this.handle = undefined;
    this.region = everywhere;
    this.instances = null;
  }

  uniformsOf(step: Step): Float32Array {
    const isSkipped = this.multiplies && !formulaSteps.includes(step);
    return this.handle && !isSkipped ? this.handle.look.uniformsOf(step) : step.layout.defaults;
  }

  textureOf(step: Step): Texture | null {
    return (this.handle?.look.uses(step) && this.view?.textures.of(step)) || null;
  }
}
