// Values above white are unchanged.
vec4 noirGamma(vec4 tone, NoirPixel pixel, float exponent) {
  return pow(clamp(tone, 0.0, 1.0), vec4(exponent)) + max(tone - 1.0, 0.0);
}
