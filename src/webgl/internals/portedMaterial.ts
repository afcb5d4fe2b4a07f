import { type IUniform, ShaderLib, UniformsUtils } from "three";

/**
 * three's own Lambert shader, so that `lights: true` equals MeshLambertMaterial in every version.
 * `readTexel` names a GLSL function for each texel. The other two are the colour that fog acts on, and the output.
 */
export function lambertShader(
  readTexel: string,
  beforeFog: string,
  afterFog: string,
): { vertexShader: string; fragmentShader: string } {
  const { vertexShader, fragmentShader } = ShaderLib.lambert;
  const map = `#ifdef USE_MAP\ndiffuseColor *= ${readTexel}(texture(map, vMapUv));\n#endif`;
  return {
    vertexShader,
    fragmentShader: fragmentShader
      .replace("#include <map_fragment>", map)
      .replace("#include <colorspace_fragment>", `gl_FragColor.rgb = ${beforeFog};`)
      .replace("#include <fog_fragment>", `$&\ngl_FragColor.rgb = ${afterFog};`),
  };
}

/** The uniforms that three fills in for lights, fog and the environment. */
export function lambertUniforms(): Record<string, IUniform> {
  return UniformsUtils.clone(ShaderLib.lambert.uniforms);
}

/** three lights a material by `scene.environment` only if it has these marks of a Lambert material. */
export function markAsLambert(material: object, isMeshLambertMaterial: boolean): void {
  Object.assign(material, { isMeshLambertMaterial, envMap: null });
}

/** Calls back when WebGPURenderer builds this material: its node builder alone reads `contextNode`. */
export function onNodeBuild(material: object, callback: () => void): void {
  Object.defineProperty(material, "contextNode", { configurable: true, get: callback });
}
