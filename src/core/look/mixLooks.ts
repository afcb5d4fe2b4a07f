import { Color, ColorManagement, MathUtils, Vector2 } from "three";
import { mixFormulas } from "../formulas/terms.js";
import { intensityOption, validateNumber } from "../options/validators.js";
import { checkOptions } from "../options/withOptions.js";
import { colorToSRGB } from "../srgb.js";
import { gammaGain } from "../steps/gamma.js";
import { keptHues } from "../steps/keep.js";
import {
  type CompleteLook,
  type FormulaProperty,
  type LookProperties,
  lookOptions,
  type NoirOptions,
} from "./options.js";

type End = LookProperties & FormulaProperty;

/**
 * Interpolates one option, or returns `undefined` if it cannot be blended. Colours are mixed in sRGB, which is the space in
 * which the look uses them.
 */
function mixValues(from: unknown, to: unknown, t: number): unknown {
  // Rounding must not move an option off its default, since that would add its step to the shader.
  if (from === to) return from;
  if (typeof from === "number" && typeof to === "number") return MathUtils.lerp(from, to, t);
  if (from instanceof Vector2) return from.lerp(to as Vector2, t);
  if (from instanceof Color && to instanceof Color) {
    const [start, end] = [from, to].map((color) => new Color().fromArray(colorToSRGB(color)));
    return ColorManagement.enabled ? start.lerp(end, t).convertSRGBToLinear() : start.lerp(end, t);
  }
  return undefined;
}

/** Fades out one look's kept hues and fades in the other's. Interpolating them would flash every hue in between. */
function mixKeptHues(from: End, to: End, t: number): Partial<CompleteLook> {
  const [fromHues, toHues] = [from, to].map((look) => JSON.stringify(keptHues(look)));
  const keepOf = (
    { keepColor, keepColors, keepRange, keepSaturation, keepAmount }: End,
    fraction: number,
  ) => ({
    keepColor,
    keepColors,
    keepRange,
    keepSaturation,
    keepAmount: keepAmount * fraction,
  });
  if (fromHues === toHues) return { keepColor: to.keepColor, keepColors: to.keepColors };
  const handOver = fromHues === "[]" ? 0 : toHues === "[]" ? 1 : 0.5;
  if (t === handOver) return keepOf(t < 0.5 ? from : to, 0);
  return t < handOver ? keepOf(from, 1 - t / handOver) : keepOf(to, (t - handOver) / (1 - handOver));
}

/**
 * Remaps `t` so that it advances slowly where changes are magnified: its speed changes by the factor `ratio` from start
 * to end. For a ratio of 1 the result is `t`.
 */
function evenPace(ratio: number, t: number): number {
  return Math.abs(ratio - 1) < 1e-6 ? t : (ratio ** t - 1) / (ratio - 1);
}

const spanOf = (look: End): number => Math.max(look.whitePoint - look.blackPoint, 0.02);

/** A steep gamma curve magnifies any move of the black and white points, so they move slowly at that end of the mix. */
function mixLevels(from: End, to: End, t: number): Partial<CompleteLook> {
  const fraction = evenPace(gammaGain(from) / gammaGain(to), t);
  return {
    blackPoint: mixValues(from.blackPoint, to.blackPoint, fraction) as number,
    whitePoint: mixValues(from.whitePoint, to.whitePoint, fraction) as number,
  };
}

/**
 * Interpolates between two presets or option sets, and returns a complete look for `setValues`. Options that cannot be
 * blended, such as `shades` and `pattern`, switch at the middle. `formula: "adaptive"` is not allowed.
 * @param t From `a` to `b`, 0 to 1.
 * @example
 * noir.setValues(mixLooks(presets.plain, presets.hardboiled, 0.25));
 */
export function mixLooks(a: NoirOptions, b: NoirOptions, t: number): CompleteLook {
  const [from, to] = [a, b].map((look) => checkOptions<End>(lookOptions, look));
  const progress = validateNumber(t, "t", intensityOption);
  // A narrow span between the black and white points magnifies every other change.
  const fraction = evenPace(spanOf(to) / spanOf(from), progress);
  const names = Object.keys(lookOptions) as (keyof End)[];
  const nearer = progress < 0.5 ? from : to;
  const mixed = Object.fromEntries(
    names.map((name) => [name, mixValues(from[name], to[name], fraction) ?? nearer[name]]),
  );
  const formula = mixFormulas(from.formula, to.formula, fraction);
  return {
    ...mixed,
    ...mixLevels(from, to, fraction),
    ...mixKeptHues(from, to, fraction),
    formula,
    // The number of shades is whole, and 0 stands for unlimited.
    shades: nearer.shades,
  } as CompleteLook;
}
