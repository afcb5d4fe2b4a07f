// NoirEffect's stage in a postprocessing EffectPass: linear and premultiplied, in and out.

uniform float noirOpacity;

// Only a float buffer can hold NaN, but an earlier effect of the pass may have gone below zero.
vec4 noirClean(vec4 texel, vec2 uv) {
  #ifdef FRAMEBUFFER_PRECISION_HIGH
    return noirRepair(texel, inputBuffer, uv);
  #else
    return max(texel, 0.0);
  #endif
}

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  vec4 texel = noirClean(inputColor, uv);
  // The EffectPass makes this very fetch, so a compiler needs no second one.
  vec4 sourceTexel = noirClean(texture(inputBuffer, uv), uv);
  outputColor = noirPass(texel, sourceTexel, uv, true, true);
  if (noirOpacity < 1.0) outputColor = mix(texel, outputColor, noirOpacity);
}
