// What GreyscaleMaterial needs under either light.

uniform vec4 formula;
uniform float intensity;
uniform float ceiling;
uniform bool mapIsUntagged;

// The hardware decodes a texture that is tagged sRGB, unless it is a video.
bool mapIsEncoded() {
  #ifdef DECODE_VIDEO_TEXTURE
    return true;
  #else
    return mapIsUntagged;
  #endif
}

// The compiler works out once whether three's output conversion is plain sRGB encoding.
vec3 encodedToOutput(vec3 encoded) {
  vec4 halfRed = linearToOutputTexel(vec4(0.5, 0.0, 0.0, 1.0));
  if (abs(halfRed.r - noirEncode(0.5)) < 0.002 && halfRed.g < 0.01) return encoded;
  return linearToOutputTexel(vec4(noirDecode(encoded), 1.0)).rgb;
}

// With `lights: true`, the next two are spliced into three's Lambert shader, which works in linear light.

vec4 linearTexel(vec4 texel) {
  return vec4(mapIsEncoded() ? noirDecode(texel.rgb) : texel.rgb, texel.a);
}

vec3 fadeLight(vec3 light) {
  return encodedToOutput(noirFade(noirEncode(clamp(light, 0.0, ceiling)), formula, intensity));
}
