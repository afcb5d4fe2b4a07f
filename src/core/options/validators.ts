import type { ColorRepresentation, Vector2Like, Vector3Like } from "three";
import { Color, MathUtils, Vector2, Vector3 } from "three";
import { oneOf, throwInvalid } from "../messages.js";

/** The definition of one option. It is plain data, so that bundlers can drop unused tables. */
export interface Option {
  default: unknown;
  /**
   * Returns the value to store, or throws. Colours and vectors are copied into `current`, so references to them stay
   * valid.
   */
  validate(value: unknown, name: string, option: Option, current?: unknown): unknown;
  range?: readonly [min: number, max: number];
  choices?: readonly string[];
  nullable?: true;
}

/** A definition for each option of an interface. A missing one fails the type check. */
export type OptionTable<Options = Record<string, unknown>> = { readonly [Name in keyof Options]-?: Option };

const orNull = (expected: string, { nullable }: Option): string => expected + (nullable ? ", or null" : "");

export function isFiniteList(value: unknown, length: number): boolean {
  return Array.isArray(value) && value.length === length && [...value].every(Number.isFinite);
}

/** Validates a number. One that is out of range is clamped, since tweens overshoot. */
export function validateNumber(value: unknown, name: string, option: Option): number {
  const { range } = option;
  if (typeof value === "number" && Number.isFinite(value)) {
    return range ? MathUtils.clamp(value, range[0], range[1]) : value;
  }
  const expected = `a finite number${range ? ` from ${range.join(" to ")}` : ""}`;
  return throwInvalid(name, value, orNull(expected, option));
}

export function validateBoolean(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : throwInvalid(name, value, "true or false");
}

export function validateChoice(value: unknown, name: string, { choices = [] }: Option): unknown {
  return choices.includes(value as string) ? value : throwInvalid(name, value, oneOf(choices));
}

export function validateColor(value: unknown, name: string, option: Option, current?: unknown): Color {
  // three leaves a colour as it was when it cannot parse the value, so NaN marks a failure.
  const color = new Color(Number.NaN, 0, 0);
  if (typeof value === "string" || (value as Color | null)?.isColor) color.set(value as Color | string);
  if (Number.isFinite(value)) color.setHex(MathUtils.clamp(value as number, 0, 0xffffff));
  if (!isFiniteList(color.toArray(), 3)) {
    throwInvalid(name, value, orNull("a Color, a hex number or a CSS colour", option));
  }
  return (current as Color | null | undefined)?.copy(color) ?? color;
}

export function validateVector2(value: unknown, name: string, _option: Option, current?: unknown): Vector2 {
  const { x, y } = Object(value);
  const components = Array.isArray(value) ? value : [x, y];
  if (!isFiniteList(components, 2)) throwInvalid(name, value, "a Vector2 or two finite numbers");
  return ((current as Vector2 | undefined) ?? new Vector2()).fromArray(components);
}

export function validateVector3(value: unknown, name: string, _option: Option, current?: unknown): Vector3 {
  const { x, y, z } = Object(value);
  const components = Array.isArray(value) ? value : [x, y, z];
  if (!isFiniteList(components, 3)) throwInvalid(name, value, "a Vector3 or three finite numbers");
  return ((current as Vector3 | undefined) ?? new Vector3()).fromArray(components);
}

export function validateOption(option: Option, name: string, value: unknown, current?: unknown): unknown {
  const given = value === undefined ? option.default : value;
  return given === null && option.nullable ? null : option.validate(given, name, option, current);
}

export function numberOption(defaultValue: number, min: number, max: number): Option {
  return { default: defaultValue, validate: validateNumber, range: [min, max] };
}

export function colorOption(defaultHex: number): Option {
  return { default: defaultHex, validate: validateColor };
}

/** Defines an option that references a three object, recognised by a flag such as `isTexture`. */
export function objectOption(flag: `is${string}`, expected: string): Option {
  return {
    default: null,
    nullable: true,
    validate: (value, name, option) =>
      Object(value)[flag] ? value : throwInvalid(name, value, orNull(expected, option)),
  };
}

/** The `intensity` of every API. */
export const intensityOption: Option = /* @__PURE__ */ numberOption(1, 0, 1);

/** The strength of an effect that is off by default. */
export const amountOption: Option = /* @__PURE__ */ numberOption(0, 0, 1);

// An option's type is declared once, as a getter and a setter. No other syntax lets a property accept more types than
// it returns: `"red"` or `undefined` goes in, and a `Color` comes out.

/** The values that a property of this type accepts. */
type Given<Value> = Value extends Color
  ? ColorRepresentation
  : Value extends readonly Color[]
    ? readonly ColorRepresentation[]
    : Value extends Vector3
      ? Vector3Like | readonly [number, number, number]
      : Value extends Vector2
        ? Vector2Like | readonly [number, number]
        : Value;

/** What a property's setter takes. `undefined` gives the default. */
export type Input<Value> = Given<Value> | undefined;

/** The options object for a set of live properties. */
export type OptionsOf<Properties> = { [Name in keyof Properties]?: Given<Properties[Name]> };
