import { Color, type Material, type Object3D, type Scene, type WebGLRenderer } from "three";
import type { Fade } from "../../core/fades/Fade.js";
import type { FadeGraph } from "../../core/fades/FadeGraph.js";
import { drawCeiling, drawsLinear } from "../internals/destination.js";
import { type DrawWatcher, forgetProgram, uploadUniforms } from "../internals/draws.js";
import { MaterialPatch } from "./MaterialPatch.js";
import { objectUniforms } from "./patchShader.js";

const patches = /* @__PURE__ */ new WeakMap<Material, MaterialPatch>();
const perObjectUniforms = ["noirObjectFormula", "noirObjectDraw"];

export function patchMaterial(material: Material): void {
  const patch = patches.get(material);
  if (patch) patch.renew();
  else patches.set(material, new MaterialPatch(material));
}

const idOf = (material: Material): number => (material as Material & { id: number }).id;

/** Gives each draw of one renderer the intensity and formula of its nearest handle. */
export class DrawFader implements DrawWatcher {
  // What the last draw left in its program.
  private materialId = -1;
  private intensity = 0;
  private formula: unknown;
  private instancesId = -1;
  /** The material for which the uniforms were last filled in. */
  private drawingId = -1;

  /** The target (null for the canvas) that has been cleared and not drawn to since, and with what. */
  private blankTarget: unknown;
  private readonly blankColor = new Color();
  private blankAlpha = 0;
  private readonly scratch = new Color();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly graph: FadeGraph,
  ) {
    // We may meet the renderer between two draws of one material.
    forgetProgram(renderer);
    // Clears from before we met the renderer went unseen, but one that has never rendered holds nothing else.
    if (renderer.info.render.frame === 0) this.afterColorClear();
  }

  beforeDraw(object: Object3D, material: Material, scene: Scene | null): void {
    // Shadow maps and override materials hold data, such as depth or normals, and not colour.
    const fade = scene && scene.overrideMaterial !== material ? this.graph.forDraw(object, scene) : undefined;
    if (!fade && !patches.has(material)) return;
    patchMaterial(material);

    const { renderer } = this;
    const intensity = fade ? fade.intensity : 0;
    const instances = fade?.instancesOf(object);
    const texture = instances?.texture ?? null;
    if (fade) objectUniforms.noirObjectFormula.value = fade.packedFormula;
    objectUniforms.noirObjectDraw.value.set(
      intensity,
      drawCeiling(renderer),
      drawsLinear(renderer) ? 1 : 0,
      material.premultipliedAlpha ? 1 : 0,
    );
    objectUniforms.noirInstances.value = texture;
    objectUniforms.noirInstanceCount.value = instances ? instances.values.length : 0;

    const formula = fade?.formula;
    const instancesId = texture ? texture.id : -1;
    if (idOf(material) === this.materialId) {
      if (instancesId !== this.instancesId) forgetProgram(renderer);
      else if (intensity !== this.intensity || formula !== this.formula) {
        uploadUniforms(renderer, material, objectUniforms, perObjectUniforms);
      }
    }
    this.intensity = intensity;
    this.formula = formula;
    this.instancesId = instancesId;
    this.drawingId = idOf(material);
  }

  afterDraw(material: Material): void {
    // Not before the draw, since three may render an environment map in the middle of it.
    this.materialId = idOf(material);
    // A renderer that we have not met reads the same uniforms, and must find no grey in them.
    if (this.materialId === this.drawingId) objectUniforms.noirObjectDraw.value.x = 0;
    this.blankTarget = undefined;
  }

  afterColorClear(): void {
    this.blankTarget = this.renderer.getRenderTarget();
    this.renderer.getClearColor(this.blankColor);
    this.blankAlpha = this.renderer.getClearAlpha();
  }

  /** A composer clears before it renders the scene. If the target holds only that clear, repeats it in grey. */
  greyEarlierClear(fade: Fade): void {
    const { renderer, blankColor, scratch } = this;
    const clearsAgain = renderer.autoClear && renderer.autoClearColor;
    const isBlack = blankColor.r + blankColor.g + blankColor.b === 0;
    if (clearsAgain || isBlack || fade.intensity === 0 || this.blankTarget !== renderer.getRenderTarget())
      return;

    const alpha = renderer.getClearAlpha();
    renderer.getClearColor(scratch);
    fade.applyTo(blankColor, drawCeiling(renderer));
    renderer.setClearColor(blankColor, this.blankAlpha);
    renderer.clear(true, false, false);
    renderer.setClearColor(scratch, alpha);
    this.blankTarget = undefined;
  }
}
