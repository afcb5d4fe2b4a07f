import { type Color, MathUtils } from "three";
import { throwInvalid } from "../messages.js";
import type { Input } from "../options/validators.js";
import {
  amountOption,
  numberOption,
  type Option,
  type OptionTable,
  validateColor,
} from "../options/validators.js";
import { colorToSRGB, maxHalfFloat } from "../srgb.js";
import { defineStep } from "./Step.js";

export interface KeepProperties {
  /** How much colour survives the conversion, 0 to 1. Default 0. */
  get saturation(): number;
  set saturation(value: Input<number>);
  /** A colour whose hue is kept, at any brightness. Default `null`. */
  get keepColor(): Color | null;
  set keepColor(value: Input<Color | null>);
  /** Up to four more colours whose hues are kept. Default `[]`. */
  get keepColors(): readonly Color[];
  set keepColors(value: Input<readonly Color[]>);
  /** How far from a kept hue a colour may lie on either side, 0 to 180 degrees. Default 25. */
  get keepRange(): number;
  set keepRange(value: Input<number>);
  /** A colour with a lower HSV saturation is not kept, such as brick beside a red coat, 0 to 1. Default 0. */
  get keepSaturation(): number;
  set keepSaturation(value: Input<number>);
  /** How much colour the kept hues retain, 0 to 1. Default 1. */
  get keepAmount(): number;
  set keepAmount(value: Input<number>);
}

const maxKeepColors = 4;
/** The half-width of a kept hue's soft edge, as a fraction of `keepRange`, and its minimum in degrees. */
const rangeSoftness = 0.2;
const minSoftness = 8;
/** The width of the soft edge at `keepSaturation`. */
const saturationSoftness = 0.16;

function validateKeepColors(value: unknown, name: string, option: Option): readonly Color[] {
  if (!Array.isArray(value) || value.length > maxKeepColors) {
    throwInvalid(name, value, `an array of up to ${maxKeepColors} colours`);
  }
  return Object.freeze([...value].map((color, i) => validateColor(color, `${name}[${i}]`, option)));
}

/** Returns each kept hue as a unit vector in the chroma plane. A grey has no hue, and is left out. */
export function keptHues({ keepColor, keepColors }: KeepProperties): [number, number][] {
  return (keepColor ? [keepColor, ...keepColors] : keepColors).flatMap((color) => {
    const [red, green, blue] = colorToSRGB(color);
    const [x, y] = [red - (green + blue) / 2, (green - blue) * Math.sqrt(0.75)];
    const length = Math.hypot(x, y);
    return length >= 1e-3 ? [[x / length, y / length]] : [];
  });
}

/** Returns the cosines of the hue distances at which a colour is fully grey, and fully kept. */
function hueEdge(range: number): [number, number] {
  const softness = Math.min(Math.max(minSoftness, rangeSoftness * range), range, 180 - range);
  const cosine = (degrees: number): number => Math.cos(MathUtils.degToRad(degrees));
  // The margins keep the two edges distinct, and the hue itself inside them, at a range of 0 or 180.
  return [cosine(range + softness) - 2e-5, cosine(range - softness) - 1e-5];
}

const options: OptionTable<KeepProperties> = {
  saturation: amountOption,
  keepColor: { default: null, validate: validateColor, nullable: true },
  keepColors: { default: Object.freeze([]), validate: validateKeepColors },
  keepRange: numberOption(25, 0, 180),
  keepSaturation: amountOption,
  keepAmount: numberOption(1, 0, 1),
};

export const keep = defineStep({
  name: "keep",
  options,
  isUsed: (look: KeepProperties) =>
    look.saturation > 0 || look.keepColor !== null || look.keepColors.length > 0,
  uniforms(look) {
    const hues = keptHues(look);
    // Unused slots repeat the first hue, so the shader needs no count.
    const [a, b, c, d, last] = [0, 1, 2, 3, 4].map((i) => hues[i] ?? hues[0] ?? [0, 0]);
    const whole = Math.min(1, look.keepSaturation + saturationSoftness / 2);
    return {
      huesX: [a[0], b[0], c[0], d[0]],
      huesY: [a[1], b[1], c[1], d[1]],
      lastHue: last,
      hueEdge: hueEdge(look.keepRange),
      saturationEdge: [whole - saturationSoftness, whole],
      amount: hues.length > 0 ? look.keepAmount : 0,
      saturation: look.saturation,
    } as const;
  },
  // The steepest change is at the edge of a kept hue.
  gain: (look) => (keptHues(look).length > 0 ? 4 : 1),
  constants: {
    /** A hue fades in between these ratios of chroma to brightness, so that near-greys do not speckle. */
    start: 0.12,
    end: 0.3,
    /** Added to the brightness in that ratio, so that noise in near-black pixels does not count as a hue. */
    darkness: 0.06,
  },
});

/** `keepObjects` adds this to the look of its pass. The materials have left no more chroma than this in the other objects. */
export interface KeptChroma {
  keptChroma?: number;
}

/** Gives a kept colour its hue and saturation back, after the steps that would otherwise bend each channel by itself. */
export const keepHue = defineStep({
  name: "keepHue",
  options,
  isUsed: keep.isUsed,
  uniforms(look) {
    const { keptChroma = maxHalfFloat } = look as KeptChroma;
    return { chromaEdge: [1.02 * keptChroma, 1.2 * keptChroma + 1e-4] as const };
  },
  /** A colour that is darker than this has too few levels for a hue, and becomes a grey. */
  constants: { darkest: 0.02 },
});
