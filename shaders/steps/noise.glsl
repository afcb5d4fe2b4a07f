vec4 noirNoise(vec4 tone, NoirPixel pixel, float intervals, float cellSize, sampler2D thresholds) {
  if (intervals == 0.0) return tone;
  vec2 cell = floor(noirFramePixel(pixel) / cellSize);
  return noirDithered(tone, intervals, (255.0 * noirFetch(thresholds, (cell + 0.5) / NOIR_SIZE).r + 0.5) / 256.0);
}
