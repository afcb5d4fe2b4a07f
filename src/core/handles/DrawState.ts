import type { InstancedMesh, Material, Object3D, Texture } from "three";
import { fadeLayout, packFade } from "../ghosts/fades.js";
import { sourceOf } from "../internals/standIns.js";
import { instanceFactors, leadingHandle } from "../internals/virtualInstances.js";
import { everywhere, type PackedRegion } from "../regions/PackedRegion.js";
import { formulaSteps } from "../steps/formula.js";
import type { Step } from "../steps/Step.js";
import { UniformLayout } from "../UniformLayout.js";
import { neutralLevelOf } from "./blending.js";
import { type Grade, passGrade } from "./grades.js";
import type { HandleRegistry, PassGrade } from "./HandleRegistry.js";
import type { HandleState } from "./HandleState.js";
import type { InstanceIntensities } from "./InstanceIntensities.js";
import { hasInstances } from "./InstanceIntensities.js";
import { emptyMaterialRecipe } from "./MaterialRecipe.js";
import { followsSurface, packSurfaceUniforms, surfaceLayout } from "./surfaceSpace.js";
import type { ViewState } from "./ViewState.js";
import { areHandlesOff } from "./withoutGreyscale.js";

export const gradeLayout = new UniformLayout({
  intensity: 0,
  /** 1 if the per-instance intensities apply to this grade. */
  followsInstances: 0,
  /** The amount of clay, times the intensity. */
  clay: 0,
  /** One minus the opacity, times the intensity. */
  fade: 0,
});

export const drawLayout = new UniformLayout({
  /** 1 if the inner render of a mirror or glass is already converted. */
  showsConverted: 0,
  /** The number of per-instance intensities. */
  instanceCount: 0,
  /** The value of white. It is 0 for additive blending, so that black stays black. */
  white: 1,
  isPremultiplied: 0,
});

// Each draw writes these uniforms, so it uses their offsets and allocates no object for `pack`.
const inGrade = gradeLayout.offsets;
const inDraw = drawLayout.offsets;

/** What converts a draw: no handle, a handle within a region, or one handle that converts all of it. */
export type Conversion = "none" | "partial" | Grade;

/** The values that one grade of a shader reads. Without a source they are neutral. */
export class GradeState {
  readonly uniforms = gradeLayout.pack({});
  source: Grade | undefined;
  region: PackedRegion = everywhere;
}

/**
 * The values that a material's shader reads for one draw, on either renderer. The shader may include more grades and
 * steps than the draw uses.
 */
export class DrawState {
  readonly uniforms = drawLayout.pack({});
  /** The values of `fadeLayout`. They are updated only for handles with an opacity. */
  readonly fadeUniforms = fadeLayout.defaults.slice();
  /** The values of `surfaceLayout`. They are updated only for patterns on the surface. */
  readonly surfaceUniforms = surfaceLayout.pack({});
  readonly grades = Array.from({ length: passGrade + 1 }, () => new GradeState());
  /** The parts that the shader must include. The recipe is empty if no handle covers the draw. */
  recipe = emptyMaterialRecipe;
  view: ViewState | undefined;
  instances: InstanceIntensities | undefined;
  /** Whether the material multiplies the frame. White must then stay white, so only the formula is applied. */
  private multiplies = false;
  private fades = false;
  private readonly chain: HandleState[] = [];
  /** The material's blending if the draw has at most one grade and no values of its own, so that `repeat` may follow it. */
  private repeatableBlending: number | undefined;

  set(
    registry: HandleRegistry,
    view: ViewState,
    scene: Object3D,
    object: Object3D,
    drawn: Material,
    isBackground: boolean,
  ): void {
    const material = sourceOf(drawn);
    this.clear();
    this.view = view;
    const rendersData = registry.rendersData(scene);
    // Under an override material the objects' handles rest, but that material's own handle still acts.
    if (!areHandlesOff())
      this.addHandles(registry, view, rendersData ? undefined : scene, object, material, isBackground);
    const pass = registry.passGradeOf(scene);
    if (pass) this.add(passGrade, pass, view, pass.keeps(object) ? 0 : pass.intensity, undefined);

    this.fades = registry.hasGhosts && this.recipe.hasInAnyGrade("opacity");
    if (this.fades) packFade(drawn, view.outlineSubject, this.fadeUniforms);
    const hasSurface = followsSurface(this.recipe);
    if (hasSurface) packSurfaceUniforms(object, isBackground, this.surfaceUniforms);
    const { uniforms } = this;
    const neutralLevel = neutralLevelOf(material);
    uniforms[inDraw.showsConverted] = view.showsConverted ? 1 : 0;
    uniforms[inDraw.instanceCount] = this.instances ? this.instances.values.length : 0;
    uniforms[inDraw.white] = neutralLevel === "black" ? 0 : 1;
    uniforms[inDraw.isPremultiplied] = material.premultipliedAlpha ? 1 : 0;
    this.multiplies = neutralLevel === "white";

    const isSpecial =
      isBackground || hasInstances(object) || hasSurface || rendersData || registry.own(material);
    if (!isSpecial && this.chain.length + (pass ? 1 : 0) <= 1) this.repeatableBlending = material.blending;
  }

  /**
   * A shortcut for a draw with the same material and view as the previous one. If only the intensity can differ, it
   * updates that and returns `true`. Otherwise `set` must be called. This halves the CPU cost of a handle.
   */
  repeat(registry: HandleRegistry, view: ViewState, object: Object3D, material: Material): boolean {
    if (material.blending !== this.repeatableBlending || !object.parent || hasInstances(object)) return false;
    const handle = registry.nearest(object);
    const previous: HandleState | undefined = this.chain[0];
    const pass = this.grades[passGrade].source as PassGrade | undefined;
    if (pass) this.grades[passGrade].uniforms[inGrade.intensity] = pass.keeps(object) ? 0 : pass.intensity;
    if (!handle || !previous) return handle === previous;
    const isAlike =
      handle.isFormulaOnly && handle.recipe === previous.recipe && handle.formula === previous.formula;
    if (previous.isDirty || (handle !== previous && !isAlike)) return false;
    this.grades[0].source = handle;
    this.grades[0].uniforms[inGrade.intensity] = handle.id === view.skippedHandleId ? 0 : handle.intensity;
    return true;
  }

  /** Resets the state for a draw without a handle, and releases the objects of the previous draw. */
  clear(): void {
    for (const grade of this.grades) {
      if (!grade.source) continue;
      grade.uniforms.fill(0);
      grade.source = undefined;
      grade.region = everywhere;
    }
    this.recipe = emptyMaterialRecipe;
    if (this.fades) this.fadeUniforms.set(fadeLayout.defaults);
    this.fades = false;
    this.view = this.instances = this.repeatableBlending = undefined;
    this.chain.length = 0;
  }

  get conversion(): Conversion {
    const { source } = this.grades[0];
    if (!source) return "none";
    return source.region ? "partial" : source;
  }

  uniformsOf(index: number, step: Step): Float32Array {
    const { source } = this.grades[index];
    const isSkipped = this.multiplies && !formulaSteps.includes(step);
    return source && !isSkipped ? source.look.uniformsOf(step) : step.layout.defaults;
  }

  textureOf(index: number, step: Step): Texture | null {
    return this.view?.textures.of(this.grades[index].source?.look.textureOf(step)) ?? null;
  }

  private addHandles(
    registry: HandleRegistry,
    view: ViewState,
    scene: Object3D | undefined,
    object: Object3D,
    material: Material,
    isBackground: boolean,
  ): void {
    let nearest =
      scene && (isBackground ? registry.forBackground(scene) : registry.forSurface(object, scene));
    if (scene && hasInstances(object)) {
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
        handle.id === view.skippedHandleId ? 0 : intensity,
        isBackground ? undefined : handle.region,
      );
      // A skipped handle still applies its clay and its opacity, which the surface that shows the render cannot.
      this.grades[index].uniforms[inGrade.clay] = handle.clay * intensity;
      this.grades[index].uniforms[inGrade.fade] = isBackground ? 0 : handle.fade;
      this.grades[index].uniforms[inGrade.followsInstances] = handle === nearest && this.instances ? 1 : 0;
    }
  }

  private add(
    index: number,
    source: Grade,
    view: ViewState,
    intensity: number,
    region: PackedRegion | undefined,
  ): void {
    const grade = this.grades[index];
    source.updateFor(view);
    grade.source = source;
    grade.uniforms[inGrade.intensity] = intensity;

    grade.region = region ?? everywhere;
    this.recipe = this.recipe.withGrade(index, source.recipe);
  }
}
