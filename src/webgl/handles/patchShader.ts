import { GLSL3, LinearSRGBColorSpace, type WebGLProgramParametersWithUniforms } from "three";
import behind from "../../../shaders/behind.glsl?raw";
import noise from "../../../shaders/noise.glsl?raw";
import fragmentStage from "../../../shaders/object.frag?raw";
import vertexStage from "../../../shaders/object.vert?raw";
import place from "../../../shaders/place.glsl?raw";
import region from "../../../shaders/region.glsl?raw";
import { drawLayout } from "../../core/handles/DrawState.js";
import { features } from "../../core/handles/HandleState.js";
import { instanceRow } from "../../core/handles/InstanceIntensities.js";
import { regionLayout } from "../../core/regions/PackedRegion.js";
import { placeError } from "../../core/regions/PackedShapes.js";
import { maxShapes } from "../../core/regions/region.js";
import { greyLibraryOnce, highPrecision, lines, macros, uniformBlock } from "../glsl.js";
import { noteInnerRender } from "../internals/innerRenders.js";
import { lookLibrary } from "../lookLibrary.js";
import { addDrawUniforms } from "./drawUniforms.js";

type Shader = WebGLProgramParametersWithUniforms;

const comments = /\/\/.*|\/\*[\s\S]*?\*\//g;
const outputs =
  /(?:layout\s*\(([^)]*)\)\s*)?\bout\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+(\w+)\s*(\[[^\]]*\])?\s*;/g;
const mainMacro = /#\s*define\s+main\b/;

type Finding = { output: string } | { obstacle: string };

function findOutput(shader: Shader): Finding {
  const source = shader.fragmentShader.replace(comments, " ");
  if (mainMacro.test(source)) return { obstacle: "it defines main as a macro" };
  if (shader.glslVersion !== GLSL3) {
    return { output: /\bgl_FragData\b/.test(source) ? "gl_FragData[0]" : "gl_FragColor" };
  }

  const firstOutputs = [...source.matchAll(outputs)].filter(([, layout]) => !/=\s*[1-9]/.test(layout ?? ""));
  const names = new Set(firstOutputs.map(([, , , name]) => name));
  if (names.size !== 1) return { obstacle: "it does not have exactly one output at location 0" };
  const [, , type, name, isArray] = firstOutputs[0];
  if (type !== "vec4") return { obstacle: `its output "${name}" is of type ${type}, not vec4` };
  return { output: isArray ? `${name}[0]` : name };
}

/** GLSL for the index of the instance being drawn, where the shader can have one. */
function findInstance(shader: Shader): string | undefined {
  if (mainMacro.test(shader.vertexShader)) return undefined;
  // three gives a raw shader one program, whatever kind of mesh it is first drawn on.
  if (shader.isRawShaderMaterial) return shader.glslVersion === GLSL3 ? "gl_InstanceID" : undefined;
  if (shader.instancing) return "gl_InstanceID";
  const isBatched = shader.batching && /batching_pars_vertex|getIndirectIndex/.test(shader.vertexShader);
  return isBatched ? "int(getIndirectIndex(gl_DrawID))" : undefined;
}

/** Renaming `main` by a macro needs no parsing, and puts our stage after all that the shader does. */
function followMain(shader: Shader, source: string, stage: string): string {
  // A user's macro such as `size` would rewrite our variables. Those in capitals cannot.
  const defined = [...source.matchAll(/#\s*define\s+(\w+)/g)].map(([, name]) => name);
  const clashing = [...defined, ...Object.keys(shader.defines ?? {})].filter((name) =>
    /^(?!gl_)[a-z]/.test(name),
  );
  const forget = clashing.map((name) => `#undef ${name}`);
  return lines("#define main noirUserMain", source, "#undef main", ...forget, highPrecision, stage);
}

/** What both stages start with. */
function commonText(shader: Shader, wanted: number, instance: string | undefined): string {
  const isOldGLSL = shader.isRawShaderMaterial && shader.glslVersion !== GLSL3;
  return lines(
    `#define NOIR_IN ${isOldGLSL ? "varying" : "in"}`,
    `#define NOIR_OUT ${isOldGLSL ? "varying" : "out"}`,
    `#define NOIR_TEXTURE ${isOldGLSL ? "texture2D" : "texture"}`,
    uniformBlock("Draw", drawLayout),
    instance !== undefined && lines(`#define NOIR_INSTANCE ${instance}`, macros({ instanceRow })),
    (wanted & features.region) !== 0 &&
      lines("#define NOIR_REGION", uniformBlock("Region", regionLayout), place),
  );
}

/** These are constants, which compile quicker, unless three gives the shader one program for all destinations. */
function destinationText({ isRawShaderMaterial, outputColorSpace, premultipliedAlpha }: Shader): string {
  const isLinear = outputColorSpace === LinearSRGBColorSpace;
  return lines(
    `#define NOIR_IS_LINEAR ${isRawShaderMaterial ? "(draw.isLinear > 0.0)" : isLinear}`,
    `#define NOIR_IS_PREMULTIPLIED ${isRawShaderMaterial ? "(draw.isPremultiplied > 0.0)" : premultipliedAlpha}`,
  );
}

function regionText(shader: Shader, wanted: number): string {
  return lines(
    `#define NOIR_MAX_SHAPES ${maxShapes}`,
    macros({ placeError }),
    (wanted & features.mask) !== 0 && "#define NOIR_MASK",
    shader.vertexShader.includes("gl_PointSize") && "#define NOIR_POINTS",
    region,
  );
}

/** Appends the grey and the `wanted` features to a shader that is about to compile. Returns the reason if it cannot. */
export function patchShader(shader: Shader, wanted: number): string | undefined {
  const finding = findOutput(shader);
  if ("obstacle" in finding) return finding.obstacle;
  const hasRegion = (wanted & features.region) !== 0;
  if (hasRegion && mainMacro.test(shader.vertexShader)) return "its vertex shader defines main as a macro";

  const instance = findInstance(shader);
  const common = commonText(shader, wanted, instance);
  const noting = shader.isRawShaderMaterial
    ? undefined
    : noteInnerRender(shader.fragmentShader, shader.transmission);
  const stage = lines(
    common,
    // By way of functions, since a local variable of ours may have the output's name.
    `vec4 noirGetOutput() { return ${finding.output}; }`,
    `void noirSetOutput(vec3 noirColor) { ${finding.output}.rgb = noirColor; }`,
    destinationText(shader),
    greyLibraryOnce(),
    noting !== undefined && "#define NOIR_BEHIND",
    (wanted & features.look) !== 0 && lines("#define NOIR_LOOK", lookLibrary(), noise),
    hasRegion && regionText(shader, wanted),
    fragmentStage,
  );
  shader.fragmentShader = followMain(shader, noting ? lines(behind, noting) : shader.fragmentShader, stage);
  if (instance || hasRegion)
    shader.vertexShader = followMain(shader, shader.vertexShader, lines(common, vertexStage));
  addDrawUniforms(shader.uniforms);
  return undefined;
}
