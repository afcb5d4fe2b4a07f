import { type Color, MathUtils, Vector2, Vector3, Vector4 } from "three";
import { throwInvalid } from "../messages.js";
import { type Option, validateColor } from "../options/validators.js";
import { colorToSRGB } from "../srgb.js";
import type { LookProperties } from "./options.js";

const maxKeptColors = 4;
/**
 * The share of `keepRange`, on either side of it, over which a hue fades out, and the least degrees.
 * A sharper edge would magnify the rounding of an 8-bit source by several levels.
 */
const rangeSoftness = 0.2;
const minSoftness = 8;
/** The width of the soft edge at `keepSaturation`. */
const saturationSoftness = 0.16;

export function validateKeptColors(value: unknown, name: string, option: Option): readonly Color[] {
  if (!Array.isArray(value) || value.length > maxKeptColors) {
    throwInvalid(name, value, `an array of up to ${maxKeptColors} colours`);
  }
  return Object.freeze([...value].map((color, i) => validateColor(color, `${name}[${i}]`, option)));
}

/** Each kept hue as a unit vector in the chroma plane. A grey has no hue, and is left out. */
export function keptHues({ keepColor, keepColors }: LookProperties): Vector2[] {
  return [...(keepColor ? [keepColor] : []), ...keepColors]
    .map((color) => colorToSRGB(color, new Vector3()))
    .map(
      ({ x: red, y: green, z: blue }) =>
        new Vector2(red - (green + blue) / 2, (green - blue) * Math.sqrt(0.75)),
    )
    .filter((chroma) => chroma.length() >= 1e-3)
    .map((chroma) => chroma.normalize());
}

/** One axis of the hues after the first. Spare places repeat the first, so the shader needs no count. */
export function otherHues(look: LookProperties, axis: "x" | "y"): Vector4 {
  const hues = keptHues(look);
  return new Vector4().fromArray([1, 2, 3, 4].map((i) => (hues[i] ?? hues[0])?.[axis] ?? 0));
}

/** The cosines of the hue distances at which a colour is gone, and whole. */
export function hueEdge(look: LookProperties): Vector2 {
  // With no hue every cosine is 0, and falls short of this edge.
  if (keptHues(look).length === 0) return new Vector2(1, 2);
  const { keepRange } = look;
  const softness = Math.min(Math.max(minSoftness, rangeSoftness * keepRange), keepRange, 180 - keepRange);
  const gone = Math.cos(MathUtils.degToRad(keepRange + softness));
  const whole = Math.cos(MathUtils.degToRad(keepRange - softness));
  // The margins keep the edges apart, and the hue itself inside them, at a range of 0 or 180.
  return new Vector2(gone - 2e-5, whole - 1e-5);
}

/** The saturations at which a colour is gone, and whole. A pure colour is always whole. */
export function saturationEdge({ keepSaturation }: LookProperties): Vector2 {
  const whole = Math.min(1, keepSaturation + saturationSoftness / 2);
  return new Vector2(whole - saturationSoftness, whole);
}
