import { ShaderChunk } from "three";
import { addPrefix } from "./patchShader.js";

/**
 * For each of three's shaders that shows an inner render: a line that identifies it, the GLSL for the sampled light,
 * and the GLSL for the light that reaches the output.
 */
const surfaces: readonly [line: RegExp, seen: string, passed: string][] = [
  [/#include <transmission_fragment>/, "noirSeen", "transmitted.rgb * material.transmission"],
  // Reflector and Refractor.
  [/gl_FragColor = vec4\( blendOverlay\( base\.rgb, color \), 1\.0 \);/, "base.rgb", "gl_FragColor.rgb"],
  // Water.
  [
    /vec3 albedo = mix\(.*reflectionSample.*, reflectance ?\);/,
    "reflectionSample",
    "reflectionSample * reflectance",
  ],
  // Water2.
  [
    /gl_FragColor = vec4\( color, 1\.0 \) \* mix\( refractColor, reflectColor, reflectance \);/,
    "mix(refractColor, reflectColor, reflectance).rgb",
    "gl_FragColor.rgb",
  ],
];

const transmissionFunctions = "#include <transmission_pars_fragment>";
const fog = "#include <fog_fragment>";

/**
 * If a shader shows an inner render, returns its source with the calls that shaders/behind.glsl needs. Every physical
 * material has the source for transmission, but only a transmissive one compiles it.
 */
export function markInnerRender(source: string, isTransmissive: boolean): string | undefined {
  const usesTransmission = isTransmissive && source.includes(transmissionFunctions);
  const surface = surfaces.slice(usesTransmission ? 0 : 1).find(([line]) => line.test(source));
  if (!surface) return undefined;

  const [line, seen, passed] = surface;
  const markedSource = ShaderChunk.transmission_pars_fragment.replace(
    /textureBicubic\( transmissionSamplerMap.*\)/,
    addPrefix("noirRecordSeen($&)"),
  );
  return source
    .replace(transmissionFunctions, markedSource)
    .replace(line, addPrefix(`$&\nnoirRecordBehind(${seen}, ${passed});`))
    .replace(fog, addPrefix(`${fog}\n#ifdef USE_FOG\nnoirBehind.a *= 1.0 - fogFactor;\n#endif`));
}
