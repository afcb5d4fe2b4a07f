// Scales the grey's difference from the mean around it.
vec4 noirStructure(vec4 tone, NoirPixel pixel, float amount) {
  float edge = (pixel.blurred.y - pixel.blurred.x * pixel.blurred.x) / NOIR_EDGE_VARIANCE;
  float detail = (tone.a - 0.5 - pixel.blurred.x) / (1.0 + edge * edge);
  return max(tone + 4.0 * amount * detail * noirMidtones(tone).a, 0.0);
}
