import { Vector2, Vector3, Vector4 } from "three";
import { AdaptiveFormula, type FrameSampler } from "../adaptive/AdaptiveFormula.js";
import { PackedFormula } from "../formulas/PackedFormula.js";
import { currentFilmFrame } from "../look/grain.js";
import { Look } from "../look/Look.js";
import type { NoirProperties } from "../look/options.js";
import { UniformBlock, UniformLayout } from "../UniformBlock.js";
import { blurDeviations, pixelsPerCell, sampleStride } from "./blur.js";
import { type PassInput, Views } from "./Views.js";

const inputUniforms = {
  /** The first view's, as in `Views`. */
  bounds: /* @__PURE__ */ new Vector4(),
  viewCount: 0,
  /** In pixels. */
  size: /* @__PURE__ */ new Vector2(),
  isBlurred: 0,
  /** How many pixels lie along a cell of the blurred copy, and from one sample of them to the next. */
  cellSize: 0,
  stride: 0,
  /** From the buffer's UV to the copy's. */
  toCells: /* @__PURE__ */ new Vector2(),
  /** A cell's width inside `bounds`, from where a filter reaches no cell of another view. */
  innerBounds: /* @__PURE__ */ new Vector4(),
  deviations: /* @__PURE__ */ new Vector3(),
};

export type InputUniforms = typeof inputUniforms;

/** What a pass's shaders know of their input: the struct `NoirInput` in GLSL. */
export const inputLayout = /* @__PURE__ */ new UniformLayout(inputUniforms);

/** All that a pass hands to its shaders, on either renderer. */
export class PassState {
  readonly look: Look;
  readonly formula = new PackedFormula();
  readonly views = new Views();
  readonly input = new UniformBlock(inputLayout);
  readonly cellCount = new Vector2();
  private readonly adaptive = new AdaptiveFormula();

  constructor(readonly options: NoirProperties) {
    this.look = new Look(options);
  }

  get needsBlur(): boolean {
    return this.options.glow > 0 || this.options.structure !== 0;
  }

  /** Call it once a frame, before any draw. */
  update(input: PassInput, sampler: FrameSampler): void {
    const { options, views } = this;
    views.update(input, options.grainSize);
    this.describeInput(input);

    const { formula } = options;
    if (formula !== "adaptive") this.adaptive.reset();
    this.formula.set(formula === "adaptive" ? this.adaptive.update(sampler) : formula);
    this.look.update(views.frame, currentFilmFrame(), this.formula, views.count > 1);
  }

  dispose(): void {
    this.adaptive.reset();
    this.views.dispose();
  }

  private describeInput({ width, height }: PassInput): void {
    const { input, views } = this;
    const cellSize = pixelsPerCell(views.frame.size);
    input.set("bounds", views.bounds);
    input.set("viewCount", views.count);
    input.set("size", inputUniforms.size.set(width, height));
    input.set("isBlurred", Number(this.needsBlur));
    input.set("cellSize", cellSize);
    input.set("stride", sampleStride(views.frame.size));

    const { toCells, innerBounds } = inputUniforms;
    this.cellCount.copy(toCells.set(width / cellSize, height / cellSize)).ceil();
    input.set("toCells", toCells.divide(this.cellCount));
    innerBounds.set(1 / width, 1 / height, -1 / width, -1 / height).multiplyScalar(cellSize);
    input.set("innerBounds", innerBounds.add(views.bounds));
    input.set("deviations", blurDeviations(this.options, views.frame.size, inputUniforms.deviations));
  }
}
