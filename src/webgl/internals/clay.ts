import { ShaderChunk } from "three";
import clay from "../../../shaders/clay.glsl?raw";
import { clayAlbedo } from "../../core/handles/grades.js";
import { joinLines, substitute } from "../glsl.js";
import { addPrefix } from "./patchShader.js";
import type { Shader } from "./programs.js";

/** Every lit built-in shader has this line, after which its surface properties are all in scope. */
const lastSurfaceLine = "#include <emissivemap_fragment>";

/** The lines in which a physical material's maps tint or weaken its reflection. */
const specularMaps = /(specular(?:Color|Intensity)Factor \*=)(.*);/g;

/** Adds clay to a built-in material's shader. A user's own shader is left alone, even if it includes three's chunks. */
export function insertClay(shader: Shader): void {
  if (!shader.shaderID) return;
  const code = addPrefix(substitute(clay, { clayAlbedo }));
  const physical = ShaderChunk.lights_physical_fragment.replace(
    specularMaps,
    addPrefix("$1 noirClay + (1.0 - noirClay) * $2;"),
  );
  shader.fragmentShader = shader.fragmentShader
    .replace(lastSurfaceLine, joinLines(lastSurfaceLine, code))
    .replace("#include <lights_physical_fragment>", physical);
}
