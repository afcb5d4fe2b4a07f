import { MathUtils } from "three";
import { throwInvalid } from "../messages.js";
import { isFiniteList, validateOption } from "../options/validators.js";
import { linearToSRGB, sRGBToLinear } from "../srgb.js";
import { type Formula, formulaOption, oklabCones, oklabLightness } from "./formulas.js";
import { termsOf } from "./terms.js";

const dot = (values: readonly number[], weights: readonly number[]): number =>
  values.reduce((sum, value, i) => sum + value * weights[i], 0);

/** Returns the grey of a colour, both in sRGB. The grey exceeds 1 only as far as the brightest channel does. */
export function greyOf(color: readonly number[], formula: Formula): number {
  const { channels, minima, linear = [], oklab } = termsOf(formula);
  const [red, green, blue] = color;
  const limit = (grey: number): number => MathUtils.clamp(grey, 0, Math.max(1, red, green, blue));
  const light = color.map(sRGBToLinear);

  let grey = dot(color, channels);
  if (minima) {
    grey += dot(
      [Math.min(red, green), Math.min(green, blue), Math.min(blue, red), Math.min(...color)],
      minima,
    );
  }
  for (const weights of linear) grey += weights[3] * limit(linearToSRGB(dot(light, weights)));
  if (oklab) {
    const responses = oklabCones.map((cone) => Math.cbrt(dot(light, cone)));
    grey += oklab * limit(linearToSRGB(dot(responses, oklabLightness) ** 3));
  }
  return limit(grey);
}

/**
 * Converts a colour to grey on the CPU, with the same result as the library's shaders. Input and output are sRGB values
 * from 0 to 1.
 * @param formula Default `"rec601"`.
 * @example
 * toGrey([1, 0, 0]); // 0.299
 */
export function toGrey(color: readonly number[], formula?: Formula): number {
  if (!isFiniteList(color, 3)) throwInvalid("color", color, "three finite numbers from 0 to 1, [r, g, b]");
  const clamped = color.map((channel) => MathUtils.clamp(channel, 0, 1));
  return greyOf(clamped, validateOption(formulaOption, "formula", formula) as Formula);
}
