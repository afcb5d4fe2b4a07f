import type { Material, Texture } from "three";
import { PackedFormula } from "../formulas/PackedFormula.js";
import { createNeutralLook } from "../look/Look.js";
import { PackedRegion } from "../regions/PackedRegion.js";
import { UniformBlock, UniformLayout, type UniformSource } from "../UniformBlock.js";
import { neutralLevelOf } from "./blending.js";
import type { HandleState, View } from "./HandleState.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";

const drawUniforms = {
  intensity: 0,
  /** 1 if the formula is a dot product, the look at most monochrome, and the output needs no special care. */
  useFastPath: 0,
  /** How many instances have an intensity of their own. */
  instanceCount: 0,
  /** As in `View`. */
  maxValue: 0,
  isLinear: 0,
  isPremultiplied: 0,
  /** One of `neutralLevels`. */
  neutralLevel: 0,
};

export type DrawUniforms = typeof drawUniforms;

/** The struct `NoirDraw` in GLSL. */
export const drawLayout = /* @__PURE__ */ new UniformLayout(drawUniforms);

/** All that a patched material needs for one draw, on either renderer. */
export class DrawState {
  // A material may be shared with a handle that needs more, so each part has a value that does nothing.
  private readonly neutralLook = createNeutralLook();
  private readonly everywhere = new PackedRegion();
  private readonly noInstances = { data: null, revision: 0 };

  readonly draw = new UniformBlock(drawLayout);
  formula = new PackedFormula();
  look = this.neutralLook.uniforms;
  region = this.everywhere;
  instances: UniformSource<Texture | null> = this.noInstances;

  /** `fastPathFits` says whether the renderer's fast path can write to the view's target. */
  constructor(private readonly fastPathFits: (view: View) => boolean) {}

  set(
    handle: HandleState,
    view: View,
    material: Material,
    isBackground: boolean,
    instances?: InstanceIntensities,
  ): void {
    handle.update(view);
    const { draw } = this;
    const { fields } = drawLayout;
    const intensity = isBackground ? handle.backgroundIntensity : handle.intensity;
    const neutralLevel = neutralLevelOf(material);
    // The fast path keeps black as it is, but not white.
    const isSimple = !material.premultipliedAlpha && neutralLevel <= 0 && this.fastPathFits(view);
    draw.setField(fields.intensity, intensity);
    draw.setField(fields.useFastPath, intensity > 0 && isSimple && handle.fitsFastPath ? 1 : 0);
    draw.setField(fields.instanceCount, instances ? instances.values.length : 0);
    draw.setField(fields.maxValue, view.maxValue);
    draw.setField(fields.isLinear, view.isLinear ? 1 : 0);
    draw.setField(fields.isPremultiplied, material.premultipliedAlpha ? 1 : 0);
    draw.setField(fields.neutralLevel, neutralLevel);
    this.formula = handle.formula;
    this.look = (handle.look ?? this.neutralLook).uniforms;
    this.region = (!isBackground && handle.region) || this.everywhere;
    this.instances = instances ?? this.noInstances;
  }

  /** For a draw that has no handle. It also lets go of the last one's objects. */
  clear(): void {
    const { fields } = drawLayout;
    this.draw.setField(fields.intensity, 0);
    this.draw.setField(fields.useFastPath, 0);
    this.draw.setField(fields.instanceCount, 0);
    this.region = this.everywhere;
    this.instances = this.noInstances;
  }
}
