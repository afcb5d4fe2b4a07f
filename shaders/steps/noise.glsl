vec4 noirNoise(vec4 tone, NoirPixel pixel, float gaps, float cellSize, sampler2D thresholds) {
  if (gaps == 0.0) return tone;
  vec2 cell = floor(noirOnFrame(pixel) / cellSize);
  return noirDithered(tone, gaps, (255.0 * noirFetch(thresholds, (cell + 0.5) / NOIR_SIZE).r + 0.5) / 256.0);
}
