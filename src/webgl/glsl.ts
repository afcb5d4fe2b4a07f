import type { IUniform } from "three";
import type { Feature, Recipe } from "../core/Recipe.js";
import type { Field, UniformLayout } from "../core/UniformLayout.js";

// Constants and uniform names are substituted into the GLSL as text. Macros would leak into users' shaders and other
// effects.

/**
 * A value to substitute. A number becomes a float, a list a vector or a `mat3`, and a boolean 0 or 1. A string is
 * inserted unchanged.
 */
type Constant = number | readonly number[] | boolean | string;

export const joinLines = (...parts: (string | false)[]): string => `${parts.filter(Boolean).join("\n")}\n`;

/** The library's shaders need high precision, whatever the renderer's or the material's `precision` is. */
export const highPrecision = "precision highp float;";

function literal(value: Constant): string {
  if (typeof value === "object") return `${value.length === 9 ? "mat3" : `vec${value.length}`}(${value})`;
  if (typeof value === "number") return value.toExponential();
  return typeof value === "boolean" ? `${Number(value)}` : value;
}

const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** Replaces `NOIR_TOE_END` with `constants.toeEnd`, `NOIR_HAS_MASK` with `recipe.has("mask")`, and so on. */
export function substitute(
  source: string,
  constants: Record<string, Constant> = {},
  recipe?: Recipe,
): string {
  return source.replace(/\bNOIR_(HAS_)?(\w+)/g, (token, has: string | undefined, name: string) => {
    const value = has ? recipe?.has(camelCase(name) as Feature) : constants[camelCase(name)];
    return value === undefined ? token : literal(value);
  });
}

type Layout = Pick<UniformLayout, "fields" | "rowCount">;

export const declareUniforms = (name: string, { rowCount }: Layout): string =>
  `uniform vec4 ${name}[${rowCount}];`;

export const readField = (name: string, { row, swizzle }: Field): string => `${name}[${row}].${swizzle}`;

/** Declares a layout's uniform array, and rewrites each `name.field` in the source to read from that array. */
export function withUniforms(name: string, layout: Layout, source: string): string {
  const read = (token: string, member: string): string => {
    const field = layout.fields.find((each) => each.name === member);
    return field ? readField(name, field) : token;
  };
  return joinLines(
    declareUniforms(name, layout),
    source.replace(new RegExp(`\\b${name}\\.(\\w+)`, "g"), read),
  );
}

/**
 * Creates a uniform that is computed when three uploads it, so it needs no hook that a user could replace. Writes are
 * ignored: three assigns to some uniforms itself, but always the value that `read` returns.
 */
export function liveUniform<Value>(read: () => Value): IUniform<Value> {
  return {
    get value(): Value {
      return read();
    },
    set value(_same: Value) {},
  };
}
