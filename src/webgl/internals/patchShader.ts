import { highPrecision, joinLines } from "../glsl.js";
import type { Shader } from "./programs.js";

/** Prefixes each of the library's GLSL names, so that none collides with a user's or with `GreyscaleMaterial`'s. */
export const addPrefix = (source: string): string => source.replace(/\b(?=noir)/gi, "three_");

/** The start of the `main` that a patch adds. */
const addedMain = "#undef main\nvoid main() {";
const extensions = /^[ \t]*#\s*extension\s+(\w+)\s*:\s*(?:enable|require).*/gm;

/**
 * Inserts GLSL before one stage of a shader, where no name of the user's can shadow a built-in function. A macro
 * renames the shader's `main`, which needs no parsing, and a new `main` calls it between `before` and `after`.
 */
export function patchStage(
  shader: Shader,
  stage: "vertexShader" | "fragmentShader",
  library: string,
  [before, after]: [string, string],
): void {
  // A shader may be patched twice: for a handle, and then for outlines. The new `main` then calls the first patch's.
  const isPatched = shader[stage].includes(addedMain);
  const inner = addPrefix(isPatched ? "noirPatchedMain" : "noirUserMain");
  const source = shader[stage].replace(addedMain, addedMain.replace("main()", `${inner}()`));
  const ours = addPrefix(library);
  // three puts the material's `defines` first. Those that would alter the inserted code are undefined until after it.
  const words = new Set(ours.match(/\w+/g));
  const defines = Object.entries(shader.defines ?? {}).filter(
    ([name, value]) => value !== false && words.has(name),
  );
  shader[stage] = joinLines(
    // Extension directives must come before any code.
    ...[...source.matchAll(extensions)].map(([, name]) => `#extension ${name} : enable`),
    ...defines.map(([name]) => `#undef ${name}`),
    highPrecision,
    ours,
    !shader.isRawShaderMaterial && `precision ${shader.precision} float;`,
    ...defines.map(([name, value]) => `#define ${name} ${value}`),
    !isPatched && `#define main ${inner}`,
    source.replace(extensions, ""),
    `${addedMain} ${before} ${inner}(); ${after} }`,
  );
}
