vec4 noirOutline(vec4 tone, NoirPixel pixel, float usesInk) {
  return tone * (1.0 - usesInk * pixel.line - pixel.invertedLine) + pixel.invertedLine;
}
