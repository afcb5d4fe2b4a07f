vec4 noirLevels(vec4 tone, NoirPixel pixel, float blackPoint, float slope, float limit) {
  return clamp((tone - blackPoint) * slope, 0.0, limit);
}
