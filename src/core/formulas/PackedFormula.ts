import { Matrix4 } from "three";
import type { UniformSource } from "../UniformBlock.js";
import { type Formula, type HueFormula, namedFormulas, type SingleFormula, type Triple } from "./formulas.js";

/** Where each term of the sum starts in the matrix. `noirGrey` in shaders/grey.glsl evaluates it. */
export const terms = {
  /** Weights on the sRGB channels. */
  channels: 0,
  /** The weight of the smallest channel. */
  smallest: 3,
  /** Weights on the smaller of red and green, of green and blue, and of blue and red. */
  pairs: 4,
  /** The share of Oklab's grey. */
  oklab: 7,
  /** Two formulas on linear light, each as three weights and then its share. */
  firstLinear: 8,
  secondLinear: 12,
} as const;

/** Any formula as one sum, in a matrix. So a change of formula compiles nothing, and formulas can be mixed. */
export class PackedFormula implements UniformSource<Matrix4> {
  readonly data = new Matrix4();
  revision = 0;
  /** Whether the grey is a dot product that stays within the colour's range, as the fast paths need. */
  isDotProduct = true;

  set(formula: Formula): this {
    const { elements } = this.data;
    elements.fill(0);
    if (typeof formula === "object" && "mix" in formula) {
      for (const [part, share] of formula.mix) if (share > 0) this.add(part, share);
    } else {
      this.add(formula, 1);
    }
    this.isDotProduct =
      elements.every((weight, index) => (index < terms.smallest ? weight >= 0 : weight === 0)) &&
      elements[0] + elements[1] + elements[2] <= 1 + 1e-6;
    this.revision++;
    return this;
  }

  private add(formula: SingleFormula, share: number): void {
    const definition = typeof formula === "string" ? namedFormulas[formula] : formula;
    if (definition === "oklab") this.data.elements[terms.oklab] += share;
    else if ("hues" in definition) this.addHues(definition, share);
    else if (definition.space === "linear") this.addLinear(definition.weights, share);
    else this.addWeights(terms.channels, definition.weights, share);
  }

  private addWeights(start: number, weights: Triple, share: number): void {
    for (let i = 0; i < 3; i++) this.data.elements[start + i] += share * weights[i];
  }

  /** A secondary weighs what its two primaries leave out, and white the rest. So no shader sorts channels. */
  private addHues({ hues: [red, yellow, green, cyan, blue, magenta] }: HueFormula, share: number): void {
    this.addWeights(terms.channels, [red, green, blue], share);
    this.addWeights(terms.pairs, [yellow - red - green, cyan - green - blue, magenta - blue - red], share);
    this.data.elements[terms.smallest] += share * (1 + red + green + blue - yellow - cyan - magenta);
  }

  /** A third one is averaged into whichever of the two has the smaller share. */
  private addLinear(weights: Triple, share: number): void {
    const { elements } = this.data;
    const { firstLinear, secondLinear } = terms;
    const start = elements[firstLinear + 3] <= elements[secondLinear + 3] ? firstLinear : secondLinear;
    elements[start + 3] += share;
    for (let i = 0; i < 3; i++) {
      elements[start + i] += ((weights[i] - elements[start + i]) * share) / elements[start + 3];
    }
  }
}

const packedNames = /* @__PURE__ */ new Map<Formula, PackedFormula>();
const packedObjects = /* @__PURE__ */ new WeakMap<object, PackedFormula>();

/** For a checked formula, which cannot change. Equal names share a result, so a draw can skip its upload. */
export function packFormula(formula: Formula): PackedFormula {
  const cache = (typeof formula === "string" ? packedNames : packedObjects) as typeof packedNames;
  if (!cache.has(formula)) cache.set(formula, new PackedFormula().set(formula));
  return cache.get(formula) as PackedFormula;
}
