import { MathUtils, type Object3D, type RGB, Vector4 } from "three";
import { type Formula, formulaOption, packFormula } from "../formulas/formulas.js";
import { greyOf } from "../formulas/toGrey.js";
import { intensityOption, type OptionTable, readNumber } from "../options/readers.js";
import { withOptions } from "../options/withOptions.js";
import { decode, encode } from "../srgb.js";
import { InstanceIntensities } from "./InstanceIntensities.js";

export interface GreyscaleOptions {
  /** From colour (0) to grey (1). Default 1. */
  intensity?: number;
  /** Default `"rec601"`. */
  formula?: Formula;
}

/** Controls the grey of one object, and of all below it that has no handle of its own. */
export interface GreyscaleHandle extends Required<GreyscaleOptions> {
  /** For an `InstancedMesh` or `BatchedMesh`: one instance's factor on `intensity`, 0 to 1. Default 1. */
  setIntensityAt(index: number, value: number): void;
  getIntensityAt(index: number): number;
  /** Hands the object back to the next handle above it, or to its own colour. */
  dispose(): void;
}

export const fadeOptions: OptionTable = { intensity: intensityOption, formula: formulaOption };

const Base = /* @__PURE__ */ withOptions<Required<GreyscaleOptions>, new () => object>(class {}, fadeOptions);

const packedNames = /* @__PURE__ */ new Map<Formula, Vector4>();

/** Handles with the same named formula get the same vector, so a draw can tell that nothing has changed. */
function packedOnce(formula: Formula): Vector4 {
  const packed = packedNames.get(formula) ?? packFormula(formula, new Vector4());
  if (typeof formula === "string") packedNames.set(formula, packed);
  return packed;
}

/** The handle, with what the renderers read from it. */
export class Fade extends Base implements GreyscaleHandle {
  // Plain copies of the two options, which are quicker to read at each draw.
  amount: number = this.intensity;
  packedFormula: Vector4 = packedOnce(this.formula);
  private instances: InstanceIntensities | undefined;

  constructor(
    private readonly root: Object3D,
    private readonly onDispose: (fade: Fade) => void,
  ) {
    super();
  }

  setIntensityAt(index: number, value: number): void {
    this.instances ??= new InstanceIntensities(this.root);
    this.instances.set(index, readNumber(value, "intensity", intensityOption));
  }

  getIntensityAt(index: number): number {
    this.instances ??= new InstanceIntensities(this.root);
    return this.instances.get(index);
  }

  dispose(): void {
    this.instances?.dispose();
    this.onDispose(this);
  }

  /** Intensities per instance belong to the root alone, not to the meshes below it. */
  instancesOf(object: Object3D): InstanceIntensities | undefined {
    return object === this.root ? this.instances : undefined;
  }

  /** Fades a linear clear colour in place, as the shaders would. `coverage` is what it is premultiplied by. */
  applyTo(color: RGB, ceiling: number, coverage = 1): void {
    const red = encode(MathUtils.clamp(color.r / coverage, 0, ceiling));
    const green = encode(MathUtils.clamp(color.g / coverage, 0, ceiling));
    const blue = encode(MathUtils.clamp(color.b / coverage, 0, ceiling));
    const grey = greyOf(red, green, blue, this.packedFormula);
    color.r = coverage * decode(MathUtils.lerp(red, grey, this.intensity));
    color.g = coverage * decode(MathUtils.lerp(green, grey, this.intensity));
    color.b = coverage * decode(MathUtils.lerp(blue, grey, this.intensity));
  }

  protected optionChanged(name: string): void {
    if (name === "formula") this.packedFormula = packedOnce(this.formula);
    else this.amount = this.intensity;
  }
}
