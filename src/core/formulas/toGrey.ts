import { MathUtils } from "three";
import { throwInvalid } from "../messages.js";
import { isFiniteList, validateOption } from "../options/validators.js";
import { linearToSRGB, sRGBToLinear } from "../srgb.js";
import { type Formula, formulaOption, oklabCones, oklabLightness } from "./formulas.js";
import { type PackedFormula, packFormula, terms } from "./PackedFormula.js";

function dot(weights: readonly number[], start: number, x: number, y: number, z: number): number {
  return weights[start] * x + weights[start + 1] * y + weights[start + 2] * z;
}

/** The terms of a packed formula that work on linear light. */
function linearTerms(sum: number[], red: number, green: number, blue: number, maxValue: number): number {
  const term = (light: number, share: number): number =>
    share * MathUtils.clamp(linearToSRGB(light), 0, maxValue);
  const [long, medium, short] = oklabCones.map((cone) => Math.cbrt(dot(cone, 0, red, green, blue)));
  return (
    term(dot(oklabLightness, 0, long, medium, short) ** 3, sum[terms.oklab]) +
    term(dot(sum, terms.firstLinear, red, green, blue), sum[terms.firstLinear + 3]) +
    term(dot(sum, terms.secondLinear, red, green, blue), sum[terms.secondLinear + 3])
  );
}

/** sRGB in and out. The grey passes white only as far as the colour does. */
export function greyOf(red: number, green: number, blue: number, formula: PackedFormula): number {
  const sum = formula.data.elements;
  const maxValue = Math.max(1, red, green, blue);
  let grey = dot(sum, terms.channels, red, green, blue);
  if (!formula.isDotProduct) {
    grey += dot(sum, terms.pairs, Math.min(red, green), Math.min(green, blue), Math.min(blue, red));
    grey += sum[terms.smallest] * Math.min(red, green, blue);
    grey += linearTerms(sum, sRGBToLinear(red), sRGBToLinear(green), sRGBToLinear(blue), maxValue);
  }
  return MathUtils.clamp(grey, 0, maxValue);
}

/**
 * The grey of a colour, as sRGB from 0 to 1, in and out. Every shader in the library agrees with it.
 * @param formula Default `"rec601"`.
 * @example
 * toGrey([1, 0, 0]); // 0.299
 */
export function toGrey(color: readonly number[], formula?: Formula): number {
  if (!isFiniteList(color, 3)) throwInvalid("color", color, "three finite numbers from 0 to 1, [r, g, b]");
  const [red, green, blue] = color.map((channel) => MathUtils.clamp(channel, 0, 1));
  return greyOf(red, green, blue, packFormula(validateOption(formulaOption, "formula", formula) as Formula));
}
