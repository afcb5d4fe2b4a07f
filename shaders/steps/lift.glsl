vec4 noirLift(vec4 tone, NoirPixel pixel, float amount) {
  return mix(tone, vec4(pixel.white), amount);
}
