// Returns the threshold of the 2x2 Bayer matrix for a cell.
float noirBayerDigit(vec2 cell) {
  vec2 odd = mod(floor(cell), 2.0);
  return 0.5 * abs(odd.x - odd.y) + 0.25 * odd.y;
}

vec4 noirBayer(vec4 tone, NoirPixel pixel, float intervals, float cellSize) {
  if (intervals == 0.0) return tone;
  vec2 cell = noirFramePixel(pixel) / cellSize;
  float threshold = noirBayerDigit(cell) + noirBayerDigit(cell / 2.0) / 4.0 + noirBayerDigit(cell / 4.0) / 16.0;
  return noirDithered(tone, intervals, threshold + 1.0 / 128.0);
}
