import type { Vector4 } from "three";
import { oneOf, refuse } from "../messages.js";
import { isFiniteTriple, type Option } from "../options/readers.js";

export type Triple = readonly [number, number, number];

/** Channel weights, used as given. `"srgb"` (the default) weighs encoded values, `"linear"` linear light. */
export interface CustomFormula {
  readonly weights: Triple;
  readonly space?: "srgb" | "linear";
}

export type FormulaName = "average" | "rec601" | "rec709" | "luminance" | "oklab" | "lightness" | "value";
export type Formula = FormulaName | CustomFormula;

/**
 * How a formula is evaluated. `blend` is `encoded` with weights that cannot leave the colour's own range,
 * which spares the shaders a clamp on their most common path.
 */
export const methods = { blend: 0, encoded: 1, linear: 2, oklab: 3, lightness: 4, value: 5 } as const;

export const rec601: Triple = [0.299, 0.587, 0.114];
export const rec709: Triple = [0.2126, 0.7152, 0.0722];

/** From linear sRGB to Oklab's long, medium and short cone responses (Björn Ottosson, 2020). */
export const oklabCones: readonly [Triple, Triple, Triple] = [
  [0.4122215, 0.5363325, 0.051446],
  [0.2119035, 0.6806995, 0.107397],
  [0.0883025, 0.2817188, 0.6299787],
];

const namedFormulas: Record<FormulaName, readonly [method: keyof typeof methods, weights: Triple]> = {
  average: ["blend", [1 / 3, 1 / 3, 1 / 3]],
  rec601: ["blend", rec601],
  rec709: ["blend", rec709],
  luminance: ["linear", rec709],
  // These weigh the cube roots of the cone responses into Oklab's L.
  oklab: ["oklab", [0.2104543, 0.7936178, -0.004072]],
  lightness: ["lightness", [0, 0, 0]],
  value: ["value", [0, 0, 0]],
};

export const formulaNames: readonly FormulaName[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ Object.keys(namedFormulas) as FormulaName[],
);

/** Custom weights come back as a frozen copy, so that no later edit can get round the check. */
export function readFormula(value: unknown, name: string, { choices = formulaNames }: Option): unknown {
  if (choices.includes(value as string)) return value;
  const expected = `${oneOf(choices)}, or { weights: [r, g, b] }`;
  if (value === "adaptive") {
    refuse(name, value, `${expected} ("adaptive" is for full-scene passes: get weights from fitFormula)`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, value, expected);

  const { weights, space } = value as CustomFormula;
  if (!isFiniteTriple(weights)) refuse(`${name}.weights`, weights, "three finite numbers, [r, g, b]");
  if (space !== undefined && space !== "srgb" && space !== "linear") {
    refuse(`${name}.space`, space, oneOf(["srgb", "linear"]));
  }
  return Object.freeze({ weights: Object.freeze([...weights]), ...(space && { space }) });
}

export const formulaOption: Option = { initial: "rec601", read: readFormula };

function methodOf({ weights: [red, green, blue], space }: CustomFormula): number {
  if (space === "linear") return methods.linear;
  const staysInRange = Math.min(red, green, blue) >= 0 && red + green + blue <= 1 + 1e-6;
  return staysInRange ? methods.blend : methods.encoded;
}

/** Writes a formula as the CPU and every shader take it: the weights in `xyz` and the method in `w`. */
export function packFormula(formula: Formula, target: Vector4): Vector4 {
  const isNamed = typeof formula === "string";
  const weights = isNamed ? namedFormulas[formula][1] : formula.weights;
  const method = isNamed ? methods[namedFormulas[formula][0]] : methodOf(formula);
  return target.set(weights[0], weights[1], weights[2], method);
}
