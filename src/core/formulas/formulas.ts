import { oneOf, throwInvalid } from "../messages.js";
import { isFiniteList, type Option } from "../options/validators.js";

export type Triple = readonly [number, number, number];

/** A formula made of your own channel weights. */
export interface CustomFormula {
  /** The weights of red, green and blue. They may be negative, and need not sum to 1. */
  readonly weights: Triple;
  /**
   * `"srgb"` applies the weights to sRGB values, as a colour picker shows them, and `"linear"` to linear light. Default
   * `"srgb"`.
   */
  readonly space?: "srgb" | "linear";
}

/** A formula that gives each hue a grey of its own, as a photo editor's black-and-white mixer does. */
export interface HueFormula {
  /** The greys of pure red, yellow, green, cyan, blue and magenta, used as given: 0 is black and 1 is white. */
  readonly hues: readonly [number, number, number, number, number, number];
}

/** A weighted mix of formulas, as returned by `mixLooks`. */
export interface MixedFormula {
  /** Pairs of a formula and its weight in the mix, from 0 to 1. */
  readonly mix: readonly (readonly [formula: SingleFormula, fraction: number])[];
}

/** The name of a built-in formula. `"rec601"` is the usual grey of image libraries. */
export type FormulaName = "average" | "rec601" | "rec709" | "luminance" | "oklab" | "lightness" | "value";

export type SingleFormula = FormulaName | CustomFormula | HueFormula;

/** How a colour becomes a grey: by name, by channel weights, by hue, or as a mix of these. */
export type Formula = SingleFormula | MixedFormula;

export const rec601: Triple = [0.299, 0.587, 0.114];
export const rec709: Triple = [0.2126, 0.7152, 0.0722];

/** From linear sRGB to Oklab's long, medium and short cone responses (Björn Ottosson, 2020). */
export const oklabCones: readonly [Triple, Triple, Triple] = [
  [0.4122215, 0.5363325, 0.051446],
  [0.2119035, 0.6806995, 0.107397],
  [0.0883025, 0.2817188, 0.6299787],
];
/** The weights that turn the cube roots of the cone responses into Oklab's L. */
export const oklabLightness: Triple = [0.2104543, 0.7936178, -0.004072];

export const namedFormulas: Record<FormulaName, CustomFormula | HueFormula | "oklab"> = {
  average: { weights: [1 / 3, 1 / 3, 1 / 3] },
  rec601: { weights: rec601 },
  rec709: { weights: rec709 },
  luminance: { weights: rec709, space: "linear" },
  oklab: "oklab",
  lightness: { hues: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5] },
  value: { hues: [1, 1, 1, 1, 1, 1] },
};

/** The names of the seven built-in formulas, for a menu. */
export const formulaNames: readonly FormulaName[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ Object.keys(namedFormulas) as FormulaName[],
);

function validateWeights({ weights, space }: CustomFormula, name: string): CustomFormula {
  if (!isFiniteList(weights, 3)) throwInvalid(`${name}.weights`, weights, "three finite numbers, [r, g, b]");
  if (space !== undefined && space !== "srgb" && space !== "linear") {
    throwInvalid(`${name}.space`, space, oneOf(["srgb", "linear"]));
  }
  return { weights: Object.freeze([...weights] as const), ...(space && { space }) };
}

function validateHues({ hues }: HueFormula, name: string): HueFormula {
  if (!isFiniteList(hues, 6)) {
    throwInvalid(`${name}.hues`, hues, "six finite numbers, [red, yellow, green, cyan, blue, magenta]");
  }
  return { hues: Object.freeze([...hues] as const) };
}

function validateMix({ mix }: MixedFormula, name: string): MixedFormula {
  const isPart = (part: unknown): boolean =>
    Array.isArray(part) &&
    !Object(part[0]).mix &&
    typeof part[1] === "number" &&
    part[1] >= 0 &&
    part[1] <= 1;
  if (!Array.isArray(mix) || ![...mix].every(isPart)) {
    throwInvalid(`${name}.mix`, mix, "pairs of an unmixed formula and its share from 0 to 1");
  }
  const parts = mix.map(([formula, fraction], i) =>
    Object.freeze([
      validateFormula(formula, `${name}.mix[${i}]`, formulaOption) as SingleFormula,
      fraction,
    ] as const),
  );
  return { mix: Object.freeze(parts) };
}

/** Validates a formula. An object is returned as a frozen copy, so that a later edit cannot bypass the check. */
export function validateFormula(value: unknown, name: string, { choices = formulaNames }: Option): unknown {
  if (choices.includes(value as string)) return value;
  const expected = `${oneOf(choices)}, or { weights: [r, g, b] }, or { hues: [r, y, g, c, b, m] }`;
  if (value === "adaptive") {
    throwInvalid(
      name,
      value,
      `${expected} ("adaptive" is for full-scene passes: get weights from fitFormula)`,
    );
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throwInvalid(name, value, expected);
  if (["weights", "hues", "mix"].filter((kind) => kind in value).length > 1)
    throwInvalid(name, value, expected);

  if ("hues" in value) return Object.freeze(validateHues(value as HueFormula, name));
  if ("mix" in value) return Object.freeze(validateMix(value as MixedFormula, name));
  return Object.freeze(validateWeights(value as CustomFormula, name));
}

export const formulaOption: Option = { default: "rec601", validate: validateFormula };
