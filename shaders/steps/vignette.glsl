vec4 noirVignette(vec4 tone, NoirPixel pixel, vec4 corner, vec2 center, float falloff, float amount) {
  vec2 offset = pixel.position - center;
  float ramp = smoothstep(NOIR_START, NOIR_END, falloff * dot(offset, offset));
  vec4 change = amount * (pixel.white * corner - tone);
  return tone + ramp * change + noirDeband(pixel, abs(change) * min(ramp, 1.0 - ramp));
}
