// NoirEffect's stage in a postprocessing EffectPass: linear and premultiplied, in and out.

uniform float noirOpacity;

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  // Only a float buffer can hold NaN, but an earlier effect of the pass may have gone below zero.
  #ifdef FRAMEBUFFER_PRECISION_HIGH
    vec4 texel = noirRepair(inputColor, inputBuffer, uv);
  #else
    vec4 texel = max(inputColor, 0.0);
  #endif
  outputColor = noirConvert(texel, uv);
  if (noirOpacity < 1.0) outputColor = mix(texel, outputColor, noirOpacity);
}
