import { GLSL3, type IUniform, type Texture, Vector4, type WebGLProgramParametersWithUniforms } from "three";
import { greyedShader } from "../shaders.js";

type Shader = WebGLProgramParametersWithUniforms;

/** The intensity, the ceiling and two flags. Unlike a vector's fractions, these reach GL with no allocation. */
export const draw = /* @__PURE__ */ Float32Array.of(0, 1, 0, 0);

/** One set for all patched materials, filled in before each draw. shaders/object.frag explains them. */
export const objectUniforms = {
  noirObjectFormula: { value: /* @__PURE__ */ new Vector4() },
  noirObjectDraw: { value: draw },
  noirInstances: { value: null as Texture | null },
  noirInstanceCount: { value: 0 },
} satisfies Record<string, IUniform>;

const comments = /\/\/.*|\/\*[\s\S]*?\*\//g;
const outputs =
  /(?:layout\s*\(([^)]*)\)\s*)?\bout\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+(\w+)\s*(\[[^\]]*\])?\s*;/g;

type Finding = { output: string } | { obstacle: string };

function findOutput(shader: Shader): Finding {
  const source = shader.fragmentShader.replace(comments, " ");
  if (/#\s*define\s+main\b/.test(source)) return { obstacle: "it defines main as a macro" };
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
  if (/#\s*define\s+main\b/.test(shader.vertexShader)) return undefined;
  // three gives a raw shader one program, whatever kind of mesh it is first drawn on.
  if (shader.isRawShaderMaterial) return shader.glslVersion === GLSL3 ? "gl_InstanceID" : undefined;
  if (shader.instancing) return "gl_InstanceID";
  const isBatched = shader.batching && /batching_pars_vertex|getIndirectIndex/.test(shader.vertexShader);
  return isBatched ? "int(getIndirectIndex(gl_DrawID))" : undefined;
}

/** Appends the grey to a shader that is about to compile. Returns the reason if it cannot. */
export function patchShader(shader: Shader): string | undefined {
  const finding = findOutput(shader);
  if ("obstacle" in finding) return finding.obstacle;

  Object.assign(shader, greyedShader(shader, finding.output, findInstance(shader)));
  // These are a ShaderMaterial's own uniforms. Not being enumerable keeps ours out of toJSON and clone.
  for (const [name, value] of Object.entries(objectUniforms)) {
    Object.defineProperty(shader.uniforms, name, { value, configurable: true, writable: true });
  }
  return undefined;
}
