vec4 noirVignette(vec4 tone, NoirPixel pixel, vec4 corner, vec2 center, float falloff, float amount) {
  vec2 offset = pixel.position - center;
  float shade = amount * smoothstep(NOIR_START, NOIR_END, falloff * dot(offset, offset));
  return mix(tone, pixel.white * corner, shade);
}
