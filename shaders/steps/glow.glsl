// Lays the highlights' two halos over the tone.
vec4 noirGlow(vec4 tone, NoirPixel pixel, vec2 weights) {
  float halo = pixel.white * (1.0 - exp(-dot(weights, pixel.blurred.zw)));
  return tone + halo * max(1.0 - tone, 0.0);
}
