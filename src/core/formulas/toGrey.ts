import { MathUtils, Vector4 } from "three";
import { refuse } from "../messages.js";
import { isFiniteTriple, readOption } from "../options/readers.js";
import { decode, encode } from "../srgb.js";
import { type Formula, formulaOption, methods, oklabCones, packFormula, type Triple } from "./formulas.js";

function coneRoot(cone: Triple, red: number, green: number, blue: number): number {
  return Math.cbrt(cone[0] * decode(red) + cone[1] * decode(green) + cone[2] * decode(blue));
}

function evaluate(red: number, green: number, blue: number, { x, y, z, w: method }: Vector4): number {
  switch (method) {
    case methods.linear:
      return encode(x * decode(red) + y * decode(green) + z * decode(blue));
    case methods.oklab: {
      const long = coneRoot(oklabCones[0], red, green, blue);
      const medium = coneRoot(oklabCones[1], red, green, blue);
      const short = coneRoot(oklabCones[2], red, green, blue);
      return encode((x * long + y * medium + z * short) ** 3);
    }
    case methods.lightness:
      return (Math.max(red, green, blue) + Math.min(red, green, blue)) / 2;
    case methods.value:
      return Math.max(red, green, blue);
    default:
      return x * red + y * green + z * blue;
  }
}

/** Encoded in and out, under a packed formula. The grey passes white only as far as the colour does. */
export function greyOf(red: number, green: number, blue: number, formula: Vector4): number {
  return MathUtils.clamp(evaluate(red, green, blue, formula), 0, Math.max(1, red, green, blue));
}

/** The grey of a colour: sRGB-encoded 0-1 in and out. Every shader in the library agrees with it. */
export function toGrey(color: readonly number[], formula?: Formula): number {
  if (!isFiniteTriple(color)) refuse("color", color, "three finite numbers from 0 to 1, [r, g, b]");
  const [red, green, blue] = color.map((channel) => MathUtils.clamp(channel, 0, 1));
  const checked = readOption(formulaOption, "formula", formula) as Formula;
  return greyOf(red, green, blue, packFormula(checked, new Vector4()));
}
