import type { Material, WebGLRenderer } from "three";
import behind from "../../../shaders/behind.glsl?raw";
import { partsLeftOut } from "../../core/handles/limits.js";
import { emptyMaterialRecipe, type MaterialRecipe } from "../../core/handles/MaterialRecipe.js";
import { followsSurface } from "../../core/handles/surfaceSpace.js";
import { addAdapter, type RendererAdapter } from "../../core/internals/renderHooks.js";
import { labelOf, warnOnce } from "../../core/messages.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { joinLines } from "../glsl.js";
import { insertClay } from "../internals/clay.js";
import { spareResourcesOf } from "../internals/gpuLimits.js";
import { markInnerRender } from "../internals/innerRenders.js";
import {
  attachPatch,
  isPatchedByAnotherCopy,
  patchOf,
  requestCompile,
  type ShaderPatch,
} from "../internals/materialHooks.js";
import { addPrefix, patchStage } from "../internals/patchShader.js";
import { describeProgram, type Shader } from "../internals/programs.js";
import { addUniforms, type DrawUniform, drawUniformsOf } from "./drawUniforms.js";
import { fragmentLibrary, vertexParts } from "./handleShader.js";

export interface PatchAdapter extends RendererAdapter {
  onCompile(renderer: WebGLRenderer, material: Material): void;
}

/**
 * The code that handles add to one material's shader. A patch is permanent, and changes nothing at intensity 0.
 * Removing and reapplying it would make three reuse a cached program without the patch's uniforms.
 */
export class MaterialPatch implements ShaderPatch {
  uniforms: readonly DrawUniform[] = [];
  /** Whether the material is one of three's own mirrors, water surfaces or transmissive materials. */
  showsInnerRender = false;
  /** Every part that the handles of the material's meshes have needed so far. */
  private recipe = emptyMaterialRecipe;

  private constructor(private readonly adapter: PatchAdapter) {}

  static of(material: Material): MaterialPatch | undefined {
    return patchOf(material) as MaterialPatch | undefined;
  }

  /** Patches a material, or extends its patch. If that is impossible, it warns and returns `undefined`. */
  static ensure(
    material: Material,
    recipe: MaterialRecipe,
    adapter: PatchAdapter,
  ): MaterialPatch | undefined {
    const patch = MaterialPatch.of(material) ?? MaterialPatch.attach(material, adapter);
    const grown = patch?.recipe.with(recipe);
    if (patch && grown && grown !== patch.recipe) {
      patch.recipe = grown;
      patch.uniforms = drawUniformsOf(grown);
      requestCompile(material);
    }
    return patch;
  }

  private static attach(material: Material, adapter: PatchAdapter): MaterialPatch | undefined {
    if (isPatchedByAnotherCopy(material)) {
      warnOnce(
        adapter,
        "two copies of this library share a material, and only the first can grey it. Load one copy.",
      );
      return undefined;
    }
    if (!Object.isExtensible(material)) {
      warnOnce(material, `${labelOf(material)} stays in colour, because it is frozen.`);
      return undefined;
    }
    const patch = new MaterialPatch(adapter);
    attachPatch(material, patch);
    // All renderers share the patch's uniforms, so every renderer that draws this material must update them.
    addAdapter(material, adapter);
    return patch;
  }

  get key(): string {
    return this.recipe.key;
  }

  apply(shader: Shader, material: Material, renderer: WebGLRenderer | undefined): void {
    if (renderer) this.adapter.onCompile(renderer, material);
    const markedSource = shader.isRawShaderMaterial
      ? undefined
      : markInnerRender(shader.fragmentShader, shader.transmission);
    const program = describeProgram(shader, markedSource !== undefined);
    if (typeof program === "string") {
      warnOnce(material, `${labelOf(material)} stays in colour, because ${program}.`);
      return;
    }

    const { output, instance } = program;
    let wanted = instance ? this.recipe.with("instances") : this.recipe;
    const needsFragCoord = wanted.grades.some(
      ({ recipe }) => recipe.has("region") || goesBeyondFormula(recipe),
    );
    if (needsFragCoord) wanted = wanted.with("fragCoord");
    if (program.instanceMatrix && followsSurface(wanted)) wanted = wanted.with("surface");
    const recipe = wanted.without(partsLeftOut(wanted, spareResourcesOf(shader, renderer), material));
    this.showsInnerRender = markedSource !== undefined;
    const after = addPrefix("noirAfter");
    shader.fragmentShader = markedSource ?? shader.fragmentShader;
    if (recipe.hasInAnyGrade("clay")) insertClay(shader);
    const library = joinLines(markedSource !== undefined && behind, fragmentLibrary(recipe, program));
    patchStage(shader, "fragmentShader", library, [
      addPrefix("noirBefore();"),
      `${output} = ${after}(${output});`,
    ]);
    if (recipe.has("instances") || recipe.has("surface")) {
      const [vertexLibrary, afterMain] = vertexParts(recipe, program);
      patchStage(shader, "vertexShader", vertexLibrary, ["", addPrefix(afterMain)]);
    }
    addUniforms(shader.uniforms, this.uniforms);
  }
}
