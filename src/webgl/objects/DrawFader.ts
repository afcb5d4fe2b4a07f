import type { Material, Object3D, Scene, Vector4, WebGLRenderer } from "three";
import type { FadeGraph } from "../../core/fades/FadeGraph.js";
import { methods } from "../../core/formulas/formulas.js";
import { drawCeiling, drawsLinear } from "../internals/destination.js";
import { type DrawWatcher, forgetProgram, uploadUniform } from "../internals/draws.js";
import { EarlierClear } from "./EarlierClear.js";
import { MaterialPatch } from "./MaterialPatch.js";
import { draw, objectUniforms } from "./patchShader.js";

const patches = /* @__PURE__ */ new WeakMap<Material, MaterialPatch>();

export function patchMaterial(material: Material): void {
  const patch = patches.get(material);
  if (patch) patch.renew();
  else patches.set(material, new MaterialPatch(material));
}

const idOf = (material: Material): number => (material as Material & { id: number }).id;

/** Gives each draw of one renderer the intensity and formula of its nearest handle. */
export class DrawFader implements DrawWatcher {
  readonly earlierClear: EarlierClear;

  // What the last draw left in its program.
  #materialId = -1;
  #intensity = 0;
  #formula: Vector4 | undefined;
  #instancesId = -1;
  readonly #renderer: WebGLRenderer;
  readonly #graph: FadeGraph;

  constructor(renderer: WebGLRenderer, graph: FadeGraph) {
    this.#renderer = renderer;
    this.#graph = graph;
    this.earlierClear = new EarlierClear(renderer);
    // We may meet the renderer between two draws of one material.
    forgetProgram(renderer);
  }

  beforeDraw(object: Object3D, material: Material, scene: Scene | null): boolean {
    // Shadow maps and override materials hold data, such as depth or normals, and not colour.
    const fade =
      scene && scene.overrideMaterial !== material ? this.#graph.forDraw(object, scene) : undefined;
    if (!fade && !patches.has(material)) return false;
    patchMaterial(material);

    draw[0] = fade ? fade.amount : 0;
    const formula = fade?.packedFormula;
    const instances = fade?.instancesOf(object);
    const texture = instances?.texture ?? null;
    const instancesId = texture ? texture.id : -1;
    this.#describeDraw(material, formula);
    objectUniforms.noirInstances.value = texture;
    objectUniforms.noirInstanceCount.value = instances ? instances.values.length : 0;

    if (idOf(material) === this.#materialId) {
      const renderer = this.#renderer;
      if (instancesId !== this.#instancesId) forgetProgram(renderer);
      if (formula && formula !== this.#formula)
        uploadUniform(renderer, material, "noirObjectFormula", formula);
      if (draw[0] !== this.#intensity || formula !== this.#formula) {
        uploadUniform(renderer, material, "noirObjectDraw", draw);
      }
    }
    this.#intensity = draw[0];
    this.#formula = formula;
    this.#instancesId = instancesId;
    return true;
  }

  afterDraw(material: Material, wasPrepared: boolean): void {
    // Not before the draw, since three may render an environment map in the middle of it.
    this.#materialId = idOf(material);
    // A renderer that we have not met reads the same uniforms, and must find no grey in them.
    if (wasPrepared) {
      draw[0] = 0;
      draw[1] = 1;
    }
    this.earlierClear.forget();
  }

  afterColorClear(): void {
    this.earlierClear.note();
  }

  #describeDraw(material: Material, formula: Vector4 | undefined): void {
    const ceiling = drawCeiling(this.#renderer);
    const isLinear = drawsLinear(this.#renderer);
    const { premultipliedAlpha } = material;
    const isUsual =
      draw[0] > 0 && ceiling === 1 && !isLinear && !premultipliedAlpha && formula?.w === methods.blend;
    if (formula) objectUniforms.noirObjectFormula.value = formula;
    draw[1] = isUsual ? 0 : ceiling;
    draw[2] = +isLinear;
    draw[3] = +premultipliedAlpha;
  }
}
