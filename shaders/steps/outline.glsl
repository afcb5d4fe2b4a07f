vec4 noirOutline(vec4 tone, NoirPixel pixel, float amount) {
  return tone * (1.0 - amount * pixel.edge);
}
