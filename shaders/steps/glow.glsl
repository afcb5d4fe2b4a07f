// Screens the highlights' two halos over the tone.
vec4 noirGlow(vec4 tone, NoirPixel pixel, vec2 weights) {
  float halo = pixel.white * (1.0 - exp(-dot(weights, pixel.blurred.zw)));
  vec4 headroom = max(1.0 - tone, 0.0);
  return tone + halo * headroom + noirDeband(pixel, halo * headroom);
}
