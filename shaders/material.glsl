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

// The compiler works out once whether three's output conversion is plain sRGB encoding.
vec3 sRGBToOutput(vec3 color) {
  vec4 halfRed = linearToOutputTexel(vec4(0.5, 0.0, 0.0, 1.0));
  if (abs(halfRed.r - noirToSRGB(vec3(0.5)).r) < 0.002 && halfRed.g < 0.01) return color;
  return linearToOutputTexel(vec4(noirToLinear(color), 1.0)).rgb;
}

vec3 toGrey(vec3 color) {
  return noirBlend(color, noirLook(noirPixelOf(color)).rgb, intensity);
}

// With `lights: true`, the next two are spliced into three's Lambert shader, which works in linear light.

vec4 linearTexel(vec4 texel) {
  return vec4(mapIsSRGB() ? noirToLinear(texel.rgb) : texel.rgb, texel.a);
}

vec3 greyLight(vec3 light) {
  return sRGBToOutput(toGrey(noirToSRGB(clamp(light, 0.0, maxValue))));
}
