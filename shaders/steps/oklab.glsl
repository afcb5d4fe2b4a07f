// Adds the grey that has the same Oklab lightness as the colour.
vec4 noirOklab(vec4 tone, NoirPixel pixel, float fraction) {
  if (fraction == 0.0) return tone;
  float lightness = dot(pow(noirToLinear(pixel.color) * NOIR_CONES, vec3(1.0 / 3.0)), NOIR_LIGHTNESS);
  vec4 grey = noirToSRGB(vec4(max(lightness * lightness * lightness, 0.0)));
  return tone + fraction * min(grey, noirCeiling(pixel.color));
}
