import clay from "../../../shaders/clay.glsl?raw";
import { clayAlbedo } from "../../core/handles/grades.js";
import { joinLines, substitute } from "../glsl.js";
import { addPrefix } from "./patchShader.js";
import type { Shader } from "./programs.js";

/** Every lit built-in shader has this line, after which its surface properties are all in scope. */
const lastSurfaceLine = "#include <emissivemap_fragment>";

/** Adds clay to a built-in material's shader. A user's own shader is left alone, even if it includes three's chunks. */
export function insertClay(shader: Shader): void {
  if (!shader.shaderID) return;
  const code = addPrefix(substitute(clay, { clayAlbedo }));
  shader.fragmentShader = shader.fragmentShader.replace(lastSurfaceLine, joinLines(lastSurfaceLine, code));
}
