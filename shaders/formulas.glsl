// Encoded colour in, encoded grey out. `noirRecipe` holds the weights in xyz and the method in w.
// The CPU twin is greyOf in src/core/formulas/toGrey.ts.
float noirGrey(vec3 noirRgb, vec4 noirRecipe) {
  float noirLevel = dot(noirRgb, noirRecipe.xyz);
  if (noirRecipe.w == NOIR_BLEND) return noirLevel;

  float noirMax = max(noirRgb.r, max(noirRgb.g, noirRgb.b));
  if (noirRecipe.w == NOIR_LINEAR) {
    noirLevel = noirEncode(max(dot(noirDecode(noirRgb), noirRecipe.xyz), 0.0));
  } else if (noirRecipe.w == NOIR_OKLAB) {
    float noirL = dot(pow(noirDecode(noirRgb) * NOIR_OKLAB_CONES, vec3(1.0 / 3.0)), noirRecipe.xyz);
    noirLevel = noirEncode(noirL * noirL * noirL);
  } else if (noirRecipe.w == NOIR_LIGHTNESS) {
    noirLevel = 0.5 * (noirMax + min(noirRgb.r, min(noirRgb.g, noirRgb.b)));
  } else if (noirRecipe.w == NOIR_VALUE) {
    noirLevel = noirMax;
  }
  // The grey passes white only as far as the colour does, so 8-bit and HDR buffers agree.
  return clamp(noirLevel, 0.0, max(noirMax, 1.0));
}

vec3 noirFade(vec3 noirRgb, vec4 noirRecipe, float noirAmount) {
  // Not mix(): at 1 this form leaves the three channels equal to the last bit.
  return noirRgb * (1.0 - noirAmount) + noirGrey(noirRgb, noirRecipe) * noirAmount;
}
