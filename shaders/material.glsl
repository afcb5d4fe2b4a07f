// What GreyscaleMaterial needs under either light.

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

// The compiler works out once what three's output conversion does.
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

// From an sRGB colour to its grey, as the output holds it.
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
