// Inserted before the shader of glass, a mirror or water. These show an inner render that its own handles have already
// converted. This code records that part of the pixel, so that handle.frag does not convert it again.

// The inner render's contribution, in the shader's output encoding. Alpha is the fraction that fog leaves.
vec4 noirBehind = vec4(0.0);

// `seen` is the light sampled from the inner render, and `passed` is what the surface lets through. Only the brightness
// of `passed` is used, since the tint belongs to the surface.
void noirRecordBehind(vec3 seen, vec3 passed) {
  vec3 light = seen * (dot(passed, vec3(1.0)) / max(dot(seen, vec3(1.0)), 1e-4));
  #ifdef TONE_MAPPING
    light = toneMapping(light);
  #endif
  // Tone mapping tints a grey very slightly, which would show as one level of colour.
  if (distance(seen, seen.ggg) <= 0.002 * seen.g) light = light.ggg;
  noirBehind = linearToOutputTexel(vec4(light, 1.0));
}

vec3 noirSeen = vec3(0.0);

vec4 noirRecordSeen(vec4 texel) {
  noirSeen = texel.rgb;
  return texel;
}
