import type { IUniform } from "three";
import type { Feature, Recipe } from "../core/Recipe.js";
import type { Field, UniformLayout } from "../core/UniformLayout.js";

// Figures and uniforms are written into the GLSL as text. Macros would reach a user's shader, and another effect's.

/** A number is written as a float, a list as a vector or a `mat3`, a flag as 0 or 1, and a string as it is. */
type Constant = number | readonly number[] | boolean | string;

export const joinLines = (...parts: (string | false)[]): string => `${parts.filter(Boolean).join("\n")}\n`;

/** Our arithmetic needs it, whatever the renderer's or the material's `precision`. */
export const highPrecision = "precision highp float;";

function literal(value: Constant): string {
  if (typeof value === "object") return `${value.length === 9 ? "mat3" : `vec${value.length}`}(${value})`;
  if (typeof value === "number") return value.toExponential();
  return typeof value === "boolean" ? `${Number(value)}` : value;
}

const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** Writes `figures.toeEnd` in place of `NOIR_TOE_END`, and `recipe.has("mask")` in place of `NOIR_HAS_MASK`. */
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

export const declareUniforms = (name: string, { rowCount }: UniformLayout): string =>
  `uniform vec4 ${name}[${rowCount}];`;

export const readField = (name: string, { row, swizzle }: Field): string => `${name}[${row}].${swizzle}`;

/** Declares a layout's array before some GLSL, which may then read it as a struct: `name.field`. */
export function withUniforms(name: string, layout: UniformLayout, source: string): string {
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
 * A uniform that reads its value as three uploads it, so that it needs no hook which a user could replace.
 * three assigns to some uniforms itself, always the value that `read` gives, so writes are dropped.
 */
export function liveUniform<Value>(read: () => Value): IUniform<Value> {
  return {
    get value(): Value {
      return read();
    },
    set value(_same: Value) {},
  };
}
