import { Color, MathUtils, Vector3 } from "three";
import { oneOf, refuse } from "../messages.js";

/** One row of an option table. It is plain data, so bundlers can drop the tables that go unused. */
export interface Option {
  initial: unknown;
  /** Returns what to store, or throws. Colours and vectors are written into `current`, to keep identity. */
  read(value: unknown, name: string, option: Option, current?: unknown): unknown;
  range?: readonly [min: number, max: number];
  choices?: readonly string[];
  nullable?: true;
}

export type OptionTable = Readonly<Record<string, Option>>;

const orNull = (expected: string, { nullable }: Option): string => expected + (nullable ? ", or null" : "");

export function isFiniteTriple(value: unknown): value is [number, number, number] {
  return Array.isArray(value) && value.length === 3 && [...value].every(Number.isFinite);
}

/** Clamps rather than refuses a number out of range, since tweens overshoot. */
export function readNumber(value: unknown, name: string, option: Option): number {
  const { range } = option;
  if (typeof value === "number" && Number.isFinite(value)) {
    return range ? MathUtils.clamp(value, range[0], range[1]) : value;
  }
  return refuse(name, value, orNull(`a finite number${range ? ` from ${range.join(" to ")}` : ""}`, option));
}

export function readBoolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

export function readChoice(value: unknown, name: string, { choices = [] }: Option): unknown {
  return choices.includes(value as string) ? value : refuse(name, value, oneOf(choices));
}

export function readColor(value: unknown, name: string, option: Option, current?: unknown): Color {
  // three leaves a colour as it was when it cannot parse the value, so NaN marks a failure.
  const color = new Color(Number.NaN, 0, 0);
  if (typeof value === "string" || (value as Color | null)?.isColor) color.set(value as Color | string);
  if (Number.isFinite(value)) color.setHex(MathUtils.clamp(value as number, 0, 0xffffff));
  if (!isFiniteTriple(color.toArray())) {
    refuse(name, value, orNull("a Color, a hex number or a CSS colour", option));
  }
  return (current as Color | null | undefined)?.copy(color) ?? color;
}

export function readVector(value: unknown, name: string, _option: Option, current?: unknown): Vector3 {
  const { x, y, z } = Object(value);
  const components = Array.isArray(value) ? value : [x, y, z];
  if (!isFiniteTriple(components)) refuse(name, value, "a Vector3 or three finite numbers");
  return ((current as Vector3 | undefined) ?? new Vector3()).fromArray(components);
}

export function readTexture(value: unknown, name: string, option: Option): unknown {
  return Object(value).isTexture ? value : refuse(name, value, orNull("a Texture", option));
}

export function readOption(option: Option, name: string, value: unknown, current?: unknown): unknown {
  const given = value === undefined ? option.initial : value;
  return given === null && option.nullable ? null : option.read(given, name, option, current);
}

/** The `intensity` of every surface. */
export const intensityOption: Option = { initial: 1, read: readNumber, range: [0, 1] };
