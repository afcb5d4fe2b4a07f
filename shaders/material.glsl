// The functions that GreyscaleMaterial uses both under its own light and under the scene's lights.

uniform float intensity;
uniform float maxValue;
uniform bool mapIsUntagged;

// The hardware decodes a texture that is tagged sRGB, unless it is a video.
bool mapIsSRGB() {
  #ifdef DECODE_VIDEO_TEXTURE
    return true;
  #else
    return mapIsUntagged;
  #endif
}

// Probes three's output conversion with a known colour. The compiler folds it to a constant.
vec3 halfRed() {
  return linearToOutputTexel(vec4(0.5, 0.0, 0.0, 1.0)).rgb;
}

// three's fog acts on values that are encoded as the output is.
vec3 beforeFog(vec3 color) {
  #ifdef USE_FOG
    if (halfRed().r < 0.55) return noirToLinear(color);
  #endif
  return color;
}

vec3 afterFog(vec3 color) {
  #ifdef USE_FOG
    if (halfRed().r < 0.55) return noirToSRGB(color);
  #endif
  return color;
}

// Converts an sRGB colour to grey, in the output's encoding.
vec3 greyOutput(vec3 color) {
  color = min(noirBlend(color, noirLook(noirPixelOf(color)).rgb, intensity), maxValue);
  if (distance(halfRed(), noirToSRGB(vec3(0.5, 0.0, 0.0))) < 0.002) return color;
  return linearToOutputTexel(vec4(noirToLinear(color), 1.0)).rgb;
}

// With `lights: true`, the next two are spliced into three's Lambert shader, which works in linear light.

vec4 linearTexel(vec4 texel) {
  return vec4(mapIsSRGB() ? noirToLinear(texel.rgb) : texel.rgb, texel.a);
}

vec3 litColor(vec3 light) {
  return noirToSRGB(clamp(light, 0.0, maxValue));
}
