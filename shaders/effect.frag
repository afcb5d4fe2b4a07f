// The entry point of NoirEffect in a postprocessing EffectPass. Input and output are linear and premultiplied.

uniform float noirOpacity;

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  // Only a float buffer can contain NaN, but an earlier effect in the pass may produce negative values in any buffer.
  #ifdef FRAMEBUFFER_PRECISION_HIGH
    vec4 texel = noirRepair(inputColor, inputBuffer, uv);
  #else
    vec4 texel = max(inputColor, 0.0);
  #endif
  outputColor = noirConvert(texel, uv);
  if (noirOpacity < 1.0) outputColor = mix(texel, outputColor, noirOpacity);
}
