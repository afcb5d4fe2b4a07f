// An S-curve that is strictly increasing and fixes black, mid-grey and white. Values above white are unchanged.
vec4 noirContrast(vec4 tone, NoirPixel pixel, float slope, float bend) {
  vec4 centered = tone - 0.5;
  return 0.5 + slope * centered * inversesqrt(1.0 + bend * min(centered * centered, 0.25));
}
