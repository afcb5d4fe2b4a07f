import { ColorManagement, GLSL3, SRGBTransfer, type WebGLProgramParametersWithUniforms } from "three";

/** What three hands to `onBeforeCompile`. */
export type Shader = WebGLProgramParametersWithUniforms;

/** The facts that a handle needs about a program that three is about to compile. */
export interface Program {
  /** The GLSL name of the colour output. */
  output: string;
  /** A GLSL expression for the index of the instance being drawn, if the program can draw instances. */
  instance: string | undefined;
  /**
   * A GLSL expression for the instance's matrix. It is `undefined` for a shader that may have no `position` attribute.
   */
  instanceMatrix: string | undefined;
  isOldGLSL: boolean;
  /**
   * Whether the program is known to output sRGB. A raw shader has one program for all targets, so for it neither this
   * nor `isPremultiplied` is known.
   */
  isEncoded: boolean;
  isPremultiplied: boolean | undefined;
  showsInnerRender: boolean;
}

const comments = /\/\/.*|\/\*[\s\S]*?\*\//g;
const outputs =
  /(?:layout\s*\(([^)]*)\)\s*)?\bout\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+(\w+)\s*(\[[^\]]*\])?\s*;/g;
/** Finds a user's macro for `main`. The library's own, from an earlier patch, is no obstacle. */
const mainMacro = /#\s*define\s+main\b(?! three_noir)/;

export const canPatchVertices = ({ vertexShader }: Shader): boolean => !mainMacro.test(vertexShader);

function findOutput(shader: Shader): { output: string } | { obstacle: string } {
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

function findInstance(shader: Shader): string | undefined {
  if (!canPatchVertices(shader)) return undefined;
  // three compiles a raw shader once, whatever kind of mesh it is first drawn on.
  if (shader.isRawShaderMaterial) return shader.glslVersion === GLSL3 ? "gl_InstanceID" : undefined;
  if (shader.instancing) return "gl_InstanceID";
  const isBatched = shader.batching && /batching_pars_vertex|getIndirectIndex/.test(shader.vertexShader);
  return isBatched ? "int(getIndirectIndex(gl_DrawID))" : undefined;
}

function findInstanceMatrix(shader: Shader): string | undefined {
  if (shader.isRawShaderMaterial || !canPatchVertices(shader)) return undefined;
  if (shader.instancing) return "instanceMatrix";
  const isBatched = shader.batching && shader.vertexShader.includes("batching_pars_vertex");
  return isBatched ? "getBatchingMatrix(getIndirectIndex(gl_DrawID))" : "mat4(1.0)";
}

/** Describes a program, or returns the reason why its shader cannot be patched. */
export function describeProgram(shader: Shader, showsInnerRender: boolean): Program | string {
  const finding = findOutput(shader);
  if ("obstacle" in finding) return finding.obstacle;
  const isRaw = shader.isRawShaderMaterial;
  return {
    output: finding.output,
    instance: findInstance(shader),
    instanceMatrix: findInstanceMatrix(shader),
    isOldGLSL: isRaw && shader.glslVersion !== GLSL3,
    isEncoded: !isRaw && ColorManagement.getTransfer(shader.outputColorSpace) === SRGBTransfer,
    isPremultiplied: isRaw ? undefined : shader.premultipliedAlpha,
    showsInnerRender,
  };
}
