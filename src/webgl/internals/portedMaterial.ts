import { type IUniform, ShaderLib, UniformsUtils } from "three";

/**
 * Returns three's own Lambert shader with three insertions, so that `lights: true` matches `MeshLambertMaterial` in
 * every version. `readTexel` names a GLSL function for each map texel. The other parameters are expressions for the
 * colour before and after fog.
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

/** Returns the uniforms that three updates for lights, fog and the environment. */
export function lambertUniforms(): Record<string, IUniform> {
  return UniformsUtils.clone(ShaderLib.lambert.uniforms);
}

/** Marks a material as a Lambert material, since three applies `scene.environment` only to built-in types. */
export function markAsLambert(material: object, isMeshLambertMaterial: boolean): void {
  Object.assign(material, { isMeshLambertMaterial, envMap: null });
}

/** Calls back when a `WebGPURenderer` builds this material. Only its node builder reads `contextNode`. */
export function onNodeBuild(material: object, callback: () => void): void {
  Object.defineProperty(material, "contextNode", { configurable: true, get: callback });
}
