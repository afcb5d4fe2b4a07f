vec4 noirExposure(vec4 tone, NoirPixel pixel, float gain) {
  return noirToSRGB(gain * noirToLinear(tone));
}
