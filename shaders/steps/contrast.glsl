// A strictly rising S through black, mid-grey and white, which is the identity past white.
vec4 noirContrast(vec4 tone, NoirPixel pixel, float slope, float bend) {
  vec4 centered = tone - 0.5;
  return 0.5 + slope * centered * inversesqrt(1.0 + bend * min(centered * centered, 0.25));
}
