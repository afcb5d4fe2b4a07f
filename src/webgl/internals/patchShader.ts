import { highPrecision, lines } from "../glsl.js";
import type { Shader } from "./programs.js";

/** Gives each of our names a prefix, so that none is a user's or `GreyscaleMaterial`'s. */
export const isolate = (source: string): string => source.replace(/\b(?=noir)/gi, "three_");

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
  const ours = isolate(library);
  // three writes the material's `defines` before all else, so those that would rewrite the library wait for it.
  const words = new Set(ours.match(/\w+/g));
  const defines = Object.entries(shader.defines ?? {}).filter(
    ([name, value]) => value !== false && words.has(name),
  );
  shader[stage] = lines(
    // These must come before any code.
    ...[...source.matchAll(extensions)].map(([, name]) => `#extension ${name} : enable`),
    ...defines.map(([name]) => `#undef ${name}`),
    highPrecision,
    ours,
    !shader.isRawShaderMaterial && `precision ${shader.precision} float;`,
    ...defines.map(([name, value]) => `#define ${name} ${value}`),
    isolate("#define main noirUserMain"),
    source.replace(extensions, ""),
    "#undef main",
    `void main() { ${before} ${isolate("noirUserMain();")} ${after} }`,
  );
}
