// NoirEffect's stage in a postprocessing EffectPass: linear and premultiplied, in and out.

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  vec4 texel = noirFinite(inputColor, inputBuffer, uv);
  float coverage = noirCoverage(texel.a);
  vec3 print = noirLook(noirEncode(texel.rgb / coverage), 2.0 * uv - 1.0);
  outputColor = vec4(noirLookToLinear(print) * coverage, texel.a);
}
