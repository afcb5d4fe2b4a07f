import { highPrecision, joinLines } from "../glsl.js";
import type { Shader } from "./programs.js";

/** Gives each of our names a prefix, so that none is a user's or `GreyscaleMaterial`'s. */
export const addPrefix = (source: string): string => source.replace(/\b(?=noir)/gi, "three_");

const extensions = /^[ \t]*#\s*extension\s+(\w+)\s*:\s*(?:enable|require).*/gm;

/**
 * Puts a library before one stage of a shader, where no name of the user's can hide a built-in function from it.
 * The shader's own `main` is renamed by a macro, which needs no parsing, and runs between two statements of ours.
 */
export function patchStage(
  shader: Shader,
  stage: "vertexShader" | "fragmentShader",
  library: string,
  [before, after]: [string, string],
): void {
  const source = shader[stage];
  const ours = addPrefix(library);
  // three writes the material's `defines` before all else, so those that would rewrite the library wait for it.
  const words = new Set(ours.match(/\w+/g));
  const defines = Object.entries(shader.defines ?? {}).filter(
    ([name, value]) => value !== false && words.has(name),
  );
  shader[stage] = joinLines(
    // These must come before any code.
    ...[...source.matchAll(extensions)].map(([, name]) => `#extension ${name} : enable`),
    ...defines.map(([name]) => `#undef ${name}`),
    highPrecision,
    ours,
    !shader.isRawShaderMaterial && `precision ${shader.precision} float;`,
    ...defines.map(([name, value]) => `#define ${name} ${value}`),
    addPrefix("#define main noirUserMain"),
    source.replace(extensions, ""),
    "#undef main",
    `void main() { ${before} ${addPrefix("noirUserMain();")} ${after} }`,
  );
}
