import type { Material, WebGLRenderer } from "three";
import behind from "../../../shaders/behind.glsl?raw";
import { layersOf } from "../../core/handles/layers.js";
import { partsLeftOut } from "../../core/handles/limits.js";
import { followsSurface } from "../../core/handles/SurfacePlacement.js";
import { addHost, type RendererHost } from "../../core/internals/meetRenderers.js";
import { labelOf, warnOnce } from "../../core/messages.js";
import { emptyRecipe, type Recipe } from "../../core/Recipe.js";
import { goesBeyondFormula } from "../../core/steps/order.js";
import { lines } from "../glsl.js";
import { noteInnerRender } from "../internals/innerRenders.js";
import {
  attachPatch,
  isPatchedByAnotherCopy,
  patchOf,
  requestCompile,
  type ShaderPatch,
} from "../internals/materialHooks.js";
import { isolate, patchStage } from "../internals/patchShader.js";
import { describeProgram, type Shader } from "../internals/programs.js";
import { roomIn } from "../internals/room.js";
import { addUniforms, type DrawUniform, drawUniformsOf } from "./drawUniforms.js";
import { fragmentLibrary, vertexParts } from "./handleShader.js";

export interface PatchHost extends RendererHost {
  onCompile(renderer: WebGLRenderer, material: Material): void;
}

/**
 * What handles add to one material's shader. A patch is for good. At intensity 0 it changes nothing, whereas taking
 * it off and on again would leave three a cached program without our uniforms.
 */
export class MaterialPatch implements ShaderPatch {
  uniforms: readonly DrawUniform[] = [];
  /** Whether its shader is that of one of three's own mirrors or glasses. */
  showsInnerRender = false;
  /** All that the handles of its meshes have needed. */
  private recipe = emptyRecipe;

  private constructor(private readonly host: PatchHost) {}

  static of(material: Material): MaterialPatch | undefined {
    return patchOf(material) as MaterialPatch | undefined;
  }

  /** Patches a material, or adds to its patch. It warns, and returns nothing, if it cannot. */
  static ensure(material: Material, recipe: Recipe, host: PatchHost): MaterialPatch | undefined {
    const patch = MaterialPatch.of(material) ?? MaterialPatch.attach(material, host);
    const grown = patch?.recipe.with(recipe);
    if (patch && grown && grown !== patch.recipe) {
      patch.recipe = grown;
      patch.uniforms = drawUniformsOf(grown);
      requestCompile(material);
    }
    return patch;
  }

  private static attach(material: Material, host: PatchHost): MaterialPatch | undefined {
    if (isPatchedByAnotherCopy(material)) {
      warnOnce(
        host,
        "two copies of this library share a material, and only the first can grey it. Load one copy.",
      );
      return undefined;
    }
    if (!Object.isExtensible(material)) {
      warnOnce(material, `${labelOf(material)} stays in colour, because it is frozen.`);
      return undefined;
    }
    const patch = new MaterialPatch(host);
    attachPatch(material, patch);
    // All renderers read the same uniforms, so each one that draws this material must fill them in.
    addHost(material, host);
    return patch;
  }

  get key(): string {
    return this.recipe.key;
  }

  apply(shader: Shader, material: Material, renderer: WebGLRenderer | undefined): void {
    if (renderer) this.host.onCompile(renderer, material);
    const noting = shader.isRawShaderMaterial
      ? undefined
      : noteInnerRender(shader.fragmentShader, shader.transmission);
    const program = describeProgram(shader, noting !== undefined);
    if (typeof program === "string") {
      warnOnce(material, `${labelOf(material)} stays in colour, because ${program}.`);
      return;
    }

    const { output, instance } = program;
    let wanted = instance ? this.recipe.with("instances") : this.recipe;
    const needsPlace = layersOf(wanted).some(
      ({ recipe }) => recipe.has("region") || goesBeyondFormula(recipe),
    );
    if (needsPlace) wanted = wanted.with("place");
    if (program.instanceMatrix && followsSurface(wanted)) wanted = wanted.with("surface");
    const recipe = wanted.without(...partsLeftOut(wanted, roomIn(shader, renderer), material));
    this.showsInnerRender = noting !== undefined;
    const after = isolate("noirAfter");
    shader.fragmentShader = noting ?? shader.fragmentShader;
    const library = lines(noting !== undefined && behind, fragmentLibrary(recipe, program));
    patchStage(shader, "fragmentShader", library, [
      isolate("noirBefore();"),
      `${output} = ${after}(${output});`,
    ]);
    if (recipe.has("instances") || recipe.has("surface")) {
      const [vertexLibrary, afterMain] = vertexParts(recipe, program);
      patchStage(shader, "vertexShader", vertexLibrary, ["", isolate(afterMain)]);
    }
    addUniforms(shader.uniforms, this.uniforms);
  }
}
