import grey from "../../shaders/grey.glsl?raw";
import transfer from "../../shaders/srgb.glsl?raw";
import { oklabCones, oklabLightness } from "../core/formulas/formulas.js";
import { srgb } from "../core/srgb.js";
import type { Field, UniformValue } from "../core/UniformBlock.js";

// Shader text is put together by functions, so that a bundler keeps only the text that a program uses.

export interface ShaderText {
  vertexShader: string;
  fragmentShader: string;
}

export const lines = (...parts: (string | false)[]): string => `${parts.filter(Boolean).join("\n")}\n`;

/** Our arithmetic needs it, whatever the renderer's or the material's `precision`. */
export const highPrecision = "precision highp float;";

export function literal(value: UniformValue): string {
  return typeof value === "number" ? value.toExponential() : `vec${[...value].length}(${[...value]})`;
}

/** Hands core's figures to GLSL: `{ toeEnd: 0.04 }` becomes the float macro `NOIR_TOE_END`. */
export function macros(figures: Record<string, number>): string {
  return Object.entries(figures)
    .map(([name, value]) => `#define NOIR_${name.replace(/[A-Z]/g, "_$&").toUpperCase()} ${literal(value)}`)
    .join("\n");
}

/** For text that a shader may get twice. */
export function once(guard: string, ...parts: string[]): string {
  return lines(`#ifndef ${guard}`, `#define ${guard}`, ...parts, "#endif");
}

/** For the name `Look`: the struct `NoirLook`, the uniform `noirLook`, and `noirReadLook()`, which unpacks it. */
export function uniformBlock(
  name: string,
  layout: { fields: Record<string, Field>; rowCount: number },
): string {
  const fields = Object.entries(layout.fields);
  const members = fields.map(([member, { size }]) => `${size === 1 ? "float" : `vec${size}`} ${member};`);
  const values = fields.map(
    ([, { offset, size }]) => `noir${name}[${offset >> 2}].${"xyzw".slice(offset % 4, (offset % 4) + size)}`,
  );
  return lines(
    // postprocessing renames each effect's functions and uniforms, but not its structs.
    once(`NOIR_HAS_${name}`, `struct Noir${name} { ${members.join(" ")} };`),
    `uniform vec4 noir${name}[${layout.rowCount}];`,
    `Noir${name} noirRead${name}() { return Noir${name}(${values.join(", ")}); }`,
  );
}

export function greyLibrary(): string {
  return lines(
    macros(srgb),
    `#define NOIR_OKLAB_CONES mat3(${oklabCones.flat().join()})`,
    `#define NOIR_OKLAB_LIGHTNESS vec3(${oklabLightness.join()})`,
    transfer,
    grey,
  );
}

/** A GreyscaleMaterial under `applyGreyscale` gets it twice. */
export const greyLibraryOnce = (): string => once("NOIR_HAS_GREY", greyLibrary());
