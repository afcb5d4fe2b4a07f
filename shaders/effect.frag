// NoirEffect's stage in a postprocessing EffectPass: linear and premultiplied, in and out.

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  // Only a float buffer can hold NaN, but an earlier effect of the pass may have gone below zero.
  #ifdef FRAMEBUFFER_PRECISION_HIGH
    vec4 texel = noirFinite(inputColor, inputBuffer, uv);
  #else
    vec4 texel = max(inputColor, 0.0);
  #endif
  float coverage = noirCoverage(texel.a);
  vec3 print = noirLook(noirEncode(texel.rgb / coverage), 2.0 * uv - 1.0, true);
  outputColor = vec4(print * coverage, texel.a);
}
