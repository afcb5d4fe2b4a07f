import type { Texture, WebGLRenderer } from "three";
import type { SpareResources } from "../../core/handles/limits.js";
import type { Shader } from "./programs.js";

// GL reports an exceeded limit only by failing to link, after which three draws nothing. So the resources are counted
// in advance.

const textureCount = (value: unknown): number =>
  Array.isArray(value)
    ? value.reduce((sum, each) => sum + textureCount(each), 0)
    : Number((value as Texture | null)?.isTexture === true);

/**
 * Counts a shader's textures. three's own maps appear as flags and counts in the parameters, and a user's as uniform
 * values.
 */
function countTextures(shader: Shader): number {
  const flags = shader as unknown as Record<string, unknown>;
  const isMap = (name: string): boolean => /^(?!\w+Space|packed)(map|matcap|\w+Map|transmission)$/.test(name);
  let count = Object.keys(flags).filter((name) => isMap(name) && flags[name] === true).length;
  for (const [name, { value }] of Object.entries(shader.uniforms))
    if (flags[name] !== true) count += textureCount(value);
  if (!("directionalLights" in shader.uniforms)) return count;

  for (const name of Object.keys(flags)) {
    if (/^num\w+(LightShadows|LightMaps|ProbeGrids)$/.test(name)) count += Number(flags[name]);
  }
  // A physical material samples one lookup table for reflections, and two more under area lights.
  return count + ("roughness" in shader.uniforms ? 1 + 2 * Math.sign(shader.numRectAreaLights) : 0);
}

const conditionals = /^\s*#\s*if(?:(?!^\s*#\s*if)[\s\S])*?^\s*#\s*endif/gm;
const varyings = /(?<![(,]\s*)\b(?:varying|out)\s+(?:\w+p\s+)?(?:[iu]?vec[34]|mat(\d))\s+([^;(){}]+);/g;

/** Counts the varying vectors that the vertex shader declares outside any `#if`. */
function countVaryings({ vertexShader }: Shader): number {
  let source = vertexShader;
  for (let last = ""; source !== last; source = source.replace(conditionals, "")) last = source;
  let count = 0;
  for (const [, rows = 1, names] of source.matchAll(varyings)) {
    for (const name of names.split(",")) count += Number(rows) * Number(name.match(/\[\s*(\d+)/)?.[1] ?? 1);
  }
  return count;
}

/**
 * Estimates the texture units and varyings that a shader leaves free. Without a renderer it assumes WebGL 2's minimum
 * limits.
 */
export function spareResourcesOf(shader: Shader, renderer: WebGLRenderer | undefined): SpareResources {
  const gl = renderer?.getContext();
  return {
    textures: (gl?.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) ?? 16) - countTextures(shader),
    varyings: (renderer?.capabilities.maxVaryings ?? 15) - countVaryings(shader),
    vertexBuffers: Number.POSITIVE_INFINITY,
  };
}
