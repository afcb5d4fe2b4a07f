// Adds a share of a change to a tone, without banding.
vec4 noirAddRamp(vec4 tone, NoirPixel pixel, vec4 change, float amount, float ramp) {
  return tone + amount * ramp * change + noirDeband(pixel, abs(change) * (amount * min(ramp, 1.0 - ramp)));
}

vec4 noirVignette(vec4 tone, NoirPixel pixel, vec4 corner, vec2 center, float falloff, float amount) {
  vec2 offset = pixel.position - center;
  float ramp = smoothstep(NOIR_START, NOIR_END, falloff * dot(offset, offset));
  // A black vignette has a branch of its own, in which a grey tone's channels stay equal and are computed once.
  if (corner.a > 0.0) return noirAddRamp(tone, pixel, pixel.white * corner - tone, amount, ramp);
  return noirAddRamp(tone, pixel, -tone, amount, ramp);
}
