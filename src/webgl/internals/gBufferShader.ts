import { GLSL3, type WebGLRenderer } from "three";
import fragmentStage from "../../../shaders/outlines/gBuffer.frag?raw";
import vertexStage from "../../../shaders/outlines/gBuffer.vert?raw";
import texels from "../../../shaders/outlines/texels.glsl?raw";
import { outlineConstants, outlineLayout, partLayout } from "../../core/outlines/layouts.js";
import { joinLines, substitute, withUniforms } from "../glsl.js";
import { spareResourcesOf } from "./gpuLimits.js";
import { addPrefix, patchStage } from "./patchShader.js";
import type { Program, Shader } from "./programs.js";
import { canPatchVertices, describeProgram } from "./programs.js";

/** After this line of a built-in vertex shader, `transformedNormal` is the view-space normal, with skinning and morphs. */
const normalLine = "#include <defaultnormal_vertex>";
/** `MeshBasicMaterial` computes that normal only under this condition. */
const basicCondition = "#if defined ( USE_ENVMAP ) || defined ( USE_SKINNING )";
const varyingCount = 2;

/** GLSL ES 1.00 has no derivatives on WebGL 2. These macros make it valid GLSL ES 3.00, as three's do for other shaders. */
function upgradeToGLSL3(shader: Shader): void {
  const lookups = joinLines(
    "vec4 oldTexture(sampler2D map, highp vec2 uv) { return texture(map, uv); }",
    "vec4 oldTexture(samplerCube map, highp vec3 uv) { return texture(map, uv); }",
  ).replace(/^vec4/gm, "highp vec4");
  const macros = joinLines("#define texture2D oldTexture", "#define textureCube oldTexture");
  shader.vertexShader = joinLines(
    lookups,
    macros,
    "#define attribute in",
    "#define varying out",
    shader.vertexShader,
  );
  shader.fragmentShader = joinLines(
    lookups,
    "highp vec4 oldTexture(sampler2D map, highp vec2 uv, highp float bias) { return texture(map, uv, bias); }",
    macros,
    "#define varying in",
    "out highp vec4 oldFragColor;",
    shader.fragmentShader.replace(/\bgl_Frag(Color\b|Data\s*\[\s*0\s*\])/g, "oldFragColor"),
  );
  shader.glslVersion = GLSL3;
}

/** Makes a material's shader write to the G-buffer. The material's own colour is then unused, so the compiler drops its lighting. */
export function writeToGBuffer(shader: Shader, renderer: WebGLRenderer, cutsOut: boolean): void {
  if (shader.isRawShaderMaterial && shader.glslVersion !== GLSL3) upgradeToGLSL3(shader);
  // A fragment shader that cannot be patched is replaced, which loses only its cut-outs.
  if (typeof describeProgram(shader, false) === "string") {
    const declaration = shader.glslVersion === GLSL3 ? "out highp vec4 color;" : "#define color gl_FragColor";
    shader.fragmentShader = joinLines(declaration, "void main() { color = vec4(1.0); }");
  }
  const { output, instance, instanceMatrix } = describeProgram(shader, false) as Program;
  const usesVaryings =
    canPatchVertices(shader) && spareResourcesOf(shader, renderer).varyings >= varyingCount;
  const library = (stage: string): string =>
    withUniforms(
      "noirOutlines",
      outlineLayout,
      withUniforms("noirPart", partLayout, substitute(stage, { ...outlineConstants, cutsOut, usesVaryings })),
    );
  patchStage(shader, "fragmentShader", library(joinLines(texels, fragmentStage)), [
    addPrefix("noirFindFace();"),
    `${output} = ${addPrefix("noirGBufferTexel")}(${output}.a);`,
  ]);
  if (!usesVaryings) return;

  const keepNormal = addPrefix("noirVertexNormal = transformedNormal;");
  shader.vertexShader = shader.vertexShader
    .replace(basicCondition, "#if 1")
    .replace(normalLine, joinLines(normalLine, keepNormal));
  const restNormal = instanceMatrix ? `normalMatrix * mat3(${instanceMatrix}) * normal` : "vec3(0.0)";
  patchStage(shader, "vertexShader", library(vertexStage), [
    `${addPrefix("noirVertexNormal")} = ${restNormal};`,
    `${addPrefix("noirPassVertex")}(${instance ?? 0});`,
  ]);
}
